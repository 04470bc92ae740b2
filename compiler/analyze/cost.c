#include "analyze/cost.h"

#include "ir/walk.h"

enum { DEEPEST_CALL = 12, LARGEST_COST = 100000, FUNCTION_COST = 4, TRANSFORM_COST = 16 };

int move_cost(const Analysis *analysis, const Ir *node) {
    if (type_is_empty(node->type) || !type_is_plain_data(node->type)) return CANNOT_MOVE;
    switch (node->kind) {
    case IR_INT:
    case IR_FLOAT:
    case IR_BOOL:
    case IR_ZERO:
    case IR_CONSTRUCT:
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_CONVERT: return 0;
    case IR_AND:
    case IR_OR:
    case IR_IF: return 1;
    case IR_INDEX: return ir_is_element(node) ? CANNOT_MOVE : 0;
    case IR_CALL: return function_facts(analysis, node->function)->cost;
    default: return CANNOT_MOVE;
    }
}

static int cost_in_body(const Analysis *analysis, const Function *function, const Ir *node) {
    switch (node->kind) {
    case IR_VARIABLE: {
        const Variable *variable = node->variable;
        bool is_at_hand =
            variable->owner == function || variable_facts(analysis, variable)->constant;
        return is_at_hand || is_steady_everywhere(analysis, variable) ? 0 : CANNOT_MOVE;
    }
    case IR_LET:
    case IR_ASSIGN:
    case IR_BLOCK:
    case IR_IF:
    case IR_RETURN: return 0;
    case IR_ZERO: return type_is_empty(node->type) ? 0 : move_cost(analysis, node);
    default: return move_cost(analysis, node);
    }
}

static int body_cost(const Analysis *analysis, const Function *function) {
    int total = 0;
    IR_EACH (node, analysis->program->arena, function->body) {
        int cost = cost_in_body(analysis, function, node);
        if (cost == CANNOT_MOVE || total > LARGEST_COST) return CANNOT_MOVE;
        total += cost;
    }
    return total ? total : 1;
}

static int spelling_cost(const Function *function) {
    int size = function->result->size;
    if (function->result->kind == TYPE_MATRIX)
        return function->builtin->hoisted ? size * size * size : size;
    EACH (parameter, function->parameters)
        if (parameter->type->kind == TYPE_MATRIX) return TRANSFORM_COST;
    return function->builtin->operation ? 1 : FUNCTION_COST;
}

static int function_cost(const Analysis *analysis, const Function *function) {
    const Builtin *builtin = function->builtin;
    EACH (parameter, function->parameters)
        if (parameter->is_inout || !type_is_plain_data(parameter->type)) return CANNOT_MOVE;
    if ((function->effects & EFFECT_ACTS) || (builtin && builtin->only_in)) return CANNOT_MOVE;
    if (builtin && builtin->c && builtin->glsl && !builtin->faults) return spelling_cost(function);
    if (!function->body || analysis->functions[function->id].height > DEEPEST_CALL)
        return CANNOT_MOVE;
    return body_cost(analysis, function);
}

void find_costs(Analysis *analysis, FunctionList callees_first) {
    for (int id = 0; id < analysis->function_count; id++)
        analysis->functions[id].cost = CANNOT_MOVE;
    EACH (function, callees_first)
        analysis->functions[function->id].cost = function_cost(analysis, function);
}
