// A variable in a hot function may still be made only of steady values, as `eye(view)` is. If
// nothing happens between its declaration and a bind, the bind can work it out again from those,
// and only when they change.
#include "place/derived.h"

#include "analyze/analyze.h"
#include "analyze/cost.h"

static bool is_made_of_steady_values(const Ir *node, const Function *quote) {
    if (node->kind == IR_VARIABLE) {
        const VariableFacts *facts = node->variable->facts;
        return facts->constant || facts->derived_for == quote ||
               is_steady_everywhere(node->variable);
    }
    if (node->effects || move_cost(node) == CANNOT_MOVE) return false;
    EACH (operand, node->operands) {
        if (!is_made_of_steady_values(operand, quote)) return false;
    }
    return true;
}

static void mark_before(const Ir *block, int end, const Function *quote) {
    int first = end;
    while (first > 0 && !(ir_operand(block, first - 1)->effects & EFFECT_ACTS))
        first--;
    for (int i = first; i < end; i++) {
        const Ir *let = ir_operand(block, i);
        if (let->kind != IR_LET || let->variable->is_mutated || variable_is_steady(let->variable))
            continue;
        if (type_is_plain_data(let->variable->type) &&
            is_made_of_steady_values(ir_operand(let, 0), quote))
            let->variable->facts->derived_for = quote;
    }
}

// The quote that a statement binds before anything else happens. Its escapes come in a block.
static const Function *first_bound(const Ir *node) {
    if (node->kind == IR_VERTEX) return node->function;
    if (node->kind != IR_BLOCK) return NULL;
    EACH (statement, node->operands) {
        if (statement->effects & EFFECT_ACTS) return first_bound(statement);
    }
    return NULL;
}

void find_derived_variables(const Ir *node) {
    if (!(node->effects & EFFECT_DRAWS)) return;
    for (int i = 0; i < node->operands.count; i++) {
        const Function *quote = node->kind == IR_BLOCK ? first_bound(ir_operand(node, i)) : NULL;
        if (quote) mark_before(node, i, quote);
        find_derived_variables(ir_operand(node, i));
    }
}
