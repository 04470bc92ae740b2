// After a pass, an array's newest elements may be on the GPU alone. The host looks before it uses
// an element of a type that some pass writes.
#include "analyze/effects.h"
#include "lower/lowerer.h"

static Table written_types(const Lowered *lowered) {
    Arena *arena = lowered->program->arena;
    Table types = {0};
    EACH (shader, lowered->shaders) {
        if (!shader->compute) continue;
        EACH (owned, shader->compute->owned)
            table_set_for(arena, &types, owned.array->value->type, shader);
        EACH (total, shader->compute->totals)
            if (total->array) table_set_for(arena, &types, total->array->value->type, shader);
    }
    return types;
}

// C may come to the place first. The old element would then count as replaced before it is read.
static bool note_replacements(Program *program, Function *function, Ir *block) {
    IrList statements = block->operands;
    block->operands = (IrList){0};
    EACH (statement, statements) {
        Ir *place = statement->kind == IR_ASSIGN ? ir_operand(statement, 0) : NULL;
        if (place && place->may_be_away) {
            place->is_replaced = true;
            Ir **value = &statement->operands.items[1];
            if ((*value)->effects & (EFFECT_READS_ELEMENTS | EFFECT_FAULTS)) {
                *value = ir_stored(program, block, "value", *value);
                (*value)->variable->home = function;
            }
        }
        ir_add(program, block, statement);
    }
    return block->operands.count > statements.count;
}

// Under live reload, another version of the program may have a pass that writes any array.
void mark_away_elements(const Lowered *lowered, bool is_live) {
    Program *program = lowered->program;
    Table types = written_types(lowered);
    if (!types.count && !is_live) return;
    EACH (function, lowered->functions) {
        bool has_changed = false;
        IR_EACH_UP (node, program->arena, function->body) {
            if (ir_is_element(node))
                node->may_be_away = is_live
                                        ? packed_words(node->type) > 0
                                        : table_get_for(&types, ir_operand(node, 0)->type) != NULL;
            if (node->kind == IR_BLOCK) has_changed |= note_replacements(program, function, node);
        }
        if (has_changed) update_effects(program, function, function->body);
    }
}
