// The entries of a map on the host, where code may remove some while others are in use. Where
// nothing is resized, and in shaders, they are plain elements of its arrays.
#include "lower/lowerer.h"

bool entry_may_move(const Lowerer *l, const Ir *node) {
    return node->is_entry && node->operands.count > ENTRY_INDEX_NOW && !on_gpu(l) &&
           !counts_fixed_loop(l, ir_operand(node, 1)->variable);
}

// A missing key is reported where the entry is used.
static Ir *lower_search(Lowerer *l, const Ir *entry, int operand) {
    Ir search = *ir_operand(entry, operand);
    search.span = entry->span;
    return lower_code(l, &search);
}

// Its operands never change, so the entry is found wherever the code comes to stand.
Ir *lower_moving_entry(Lowerer *l, const Ir *node, bool is_written) {
    if (!is_written && node->operands.count > ENTRY_VALUE_NOW)
        return lower_search(l, node, ENTRY_VALUE_NOW);
    Ir *values = lower_code(l, ir_operand(node, 0));
    Ir *entry = ir_binary(l->program, IR_INDEX, node->type, node->span, values,
                          lower_search(l, node, ENTRY_INDEX_NOW));
    entry->is_entry = true;
    entry->is_written = is_written;
    return entry;
}

Ir *lend_moving_entry(Lowerer *l, Ir *address) {
    const Ir *entry = ir_place_root(ir_operand(address, 0)), *index_now = ir_operand(entry, 1);
    assert(index_now->kind == IR_CALL); // as lower_moving_entry made it
    Ir *keys = ir_field(l->program, ir_operand(index_now, 0), 0, entry->span);
    Ir *ref = ir_spelled(l->program, "ssc_entry_ref(&(SscEntry){0}, $1, $2, $&3, $4)",
                         address->type, address->span, keys, ir_operand(entry, 0));
    ir_add(l->program, ref, converted(l, ir_operand(index_now, 1), keys->type->element));
    ir_add(l->program, ref, address);
    return ref;
}

bool is_removing_walk(const Lowerer *l, const Ir *loop) {
    return loop->kind == IR_FOR_EACH && loop->operands.count > WALK_END && !on_gpu(l) &&
           (LAST(loop->operands)->effects & EFFECT_RESIZES);
}

// What is returned may still read the loop's entry, so it is worked out first.
static void end_before_returns(Lowerer *l, Ir *node, const Ir *loop) {
    Lowerer ending = in_new_block(l);
    EACH (operand, node->operands) {
        if (operand->kind == IR_RETURN) {
            if (operand->operands.count)
                operand->operands.items[0] = pinned(&ending, ir_operand(operand, 0));
            lower_statement(&ending, ir_operand(loop, WALK_END));
        } else if (operand->kind == IR_BLOCK || operand->kind == IR_IF || ir_is_loop(operand)) {
            end_before_returns(l, operand, loop);
        }
        add_statement(&ending, operand);
    }
    node->operands = ending.block->operands;
}

void lower_walk(Lowerer *l, const Ir *loop) {
    Program *program = l->program;
    Type *unit = program->types.unit;
    Span span = loop->span;
    lower_statement(l, ir_operand(loop, WALK_BEGIN));

    Lowerer round = in_new_block(l);
    Ir *next = lower_code(&round, ir_operand(loop, WALK_NEXT));
    add_statement(&round, ir_let(program, loop->variable, next));
    Ir *is_over = ir_spelled(l->program, ">=", program->types.boolean, span,
                             ir_variable(program, loop->variable, span),
                             count_array(&round, lower_value(&round, ir_operand(loop, 0)), span));
    Ir *leave = ir_unary(program, IR_BLOCK, unit, span, ir_create(program, IR_BREAK, unit, span));
    add_statement(&round, ir_if(program, is_over, leave));
    lower_statement(&round, LAST(loop->operands));
    end_before_returns(l, round.block, loop);

    add_statement(
        l, ir_binary(program, IR_WHILE, unit, span, ir_bool(program, true, span), round.block));
    lower_statement(l, ir_operand(loop, WALK_END));
}
