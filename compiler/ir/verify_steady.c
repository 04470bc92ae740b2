// A refresh runs only after an announcement, so it goes stale if a write to what it reads has none.
#include "ir/verifier.h"
#include "ir/walk.h"

static bool is_announced(const Ir *block, int place, const Variable *variable) {
    while (++place < block->operands.count && ir_operand(block, place)->kind == IR_CHANGED)
        if (ir_operand(block, place)->variable == variable) return true;
    return false;
}

static void verify_statement(Verifier *v, const bool *is_relied_on, const Ir *block, int place) {
    IR_EACH (node, v->program->arena, ir_operand(block, place)) {
        if (node->kind == IR_BLOCK) IR_SKIP(node);
        const Variable *written = ir_written_variable(node);
        if (written && is_relied_on[written->id])
            require(v, node, is_announced(block, place, written),
                    "a refresh reads what it writes, but no announcement follows");
    }
}

static void verify_body(Verifier *v, const bool *is_relied_on, const Ir *body) {
    IR_EACH (node, v->program->arena, body)
        for (int i = 0; node->kind == IR_BLOCK && i < node->operands.count; i++)
            verify_statement(v, is_relied_on, node, i);
}

void verify_announcements(Verifier *v, const Lowered *lowered) {
    bool *is_relied_on = NEW_ARRAY(v->program->arena, bool, v->program->variable_count);
    EACH (shader, lowered->shaders) {
        if (!shader->refresh) continue;
        IR_EACH (node, v->program->arena, shader->refresh->body)
            if (node->kind == IR_VARIABLE && (node->variable->owner || node->variable->builtin))
                is_relied_on[node->variable->id] = true;
    }
    EACH (function, lowered->functions) {
        if (v->breach) return;
        v->function = function;
        verify_body(v, is_relied_on, function->body);
        EACH (section, function->sections)
            verify_body(v, is_relied_on, section->body);
    }
}
