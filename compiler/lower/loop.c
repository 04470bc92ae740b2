// `for` loops, over a range or an array.
#include "lower/split.h"

enum { MOST_COPIES = 2 * SHORT_ARRAY };

bool counts_fixed_loop(const Lowerer *l, const Variable *index) {
    const OpenLoop *loop = l->loop;
    while (loop && loop->index != index)
        loop = loop->outer;
    return loop && !loop->resizes;
}

static bool is_at_most(const Ir *bound, const Ir *count) {
    if (bound->kind != count->kind) return false;
    return count->kind == IR_INT ? bound->integer <= count->integer
                                 : ir_operand(bound, 0)->input == ir_operand(count, 0)->input;
}

bool counts_below(const Lowerer *l, const Ir *index, const Ir *count) {
    if (index->kind != IR_VARIABLE) return false;
    for (const OpenLoop *loop = l->loop; loop; loop = loop->outer) {
        if (!loop->lowered || loop->lowered->variable != index->variable) continue;
        const Ir *from = ir_operand(loop->lowered, 0);
        return from->kind == IR_INT && from->integer >= 0 &&
               is_at_most(ir_operand(loop->lowered, 1), count);
    }
    return false;
}

// A driver that unrolls a loop cannot be relied on, and each value needs a literal index.
static bool unroll(Lowerer *l, const Ir *node, const Ir *from, const Ir *to) {
    if (!on_gpu(l) || from->kind != IR_INT || to->kind != IR_INT) return false;
    int64_t rounds = (int64_t)to->integer - from->integer;
    int copies = l->frame->copies;
    if (rounds < 1 || rounds * copies > MOST_COPIES || !indexes_values(l, node->variable))
        return false;
    l->frame->copies *= (int)rounds;
    for (int32_t i = from->integer; i < to->integer; i++) {
        l->frame->bindings[node->variable->index] =
            (Value){ir_int(l->program, i, node->span), NULL};
        lower_statement(l, LAST(node->operands));
    }
    l->frame->copies = copies;
    return true;
}

void lower_for(Lowerer *l, const Ir *node) {
    Program *program = l->program;
    Ir *loop = ir_create(program, IR_FOR, program->types.unit, node->span);
    if (node->kind == IR_FOR) {
        ir_add(program, loop, pinned(l, lower_as(l, ir_operand(node, 0), program->types.integer)));
        ir_add(program, loop, pinned(l, lower_as(l, ir_operand(node, 1), program->types.integer)));
    } else {
        ir_add(program, loop, ir_int(program, 0, node->span));
        ir_add(program, loop, count_array(l, lower_value(l, ir_operand(node, 0)), node->span));
    }
    if (unroll(l, node, ir_operand(loop, 0), ir_operand(loop, 1))) return;
    loop->variable = declare_variable(l, node->variable, NULL)->variable;
    Lowerer body = in_new_block(l);
    body.loop =
        &(OpenLoop){node->variable, LAST(node->operands)->effects & EFFECT_RESIZES, l->loop, loop};
    lower_statement(&body, LAST(node->operands));
    ir_add(program, loop, body.block);
    add_statement(l, loop);
}
