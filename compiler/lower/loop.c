// `for` loops, over a range or an array.
#include "lower/lowerer.h"

bool counts_fixed_loop(const Lowerer *l, const Variable *index) {
    const OpenLoop *loop = l->loop;
    while (loop && loop->index != index)
        loop = loop->outer;
    return loop && !loop->resizes;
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
    loop->variable = declare_variable(l, node->variable, NULL)->variable;
    Lowerer body = in_new_block(l);
    body.loop =
        &(OpenLoop){node->variable, LAST(node->operands)->effects & EFFECT_RESIZES, l->loop};
    lower_statement(&body, LAST(node->operands));
    ir_add(program, loop, body.block);
    add_statement(l, loop);
}
