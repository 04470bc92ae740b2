// One walk goes backwards from the colours, so it meets a variable's reads before its declaration.
#include "place/sight.h"

#include "ir/walk.h"

enum { DEEPEST_SEARCH = 20 }; // of calls; what lies deeper is taken to have a step

static bool holds_floats(const Type *type) {
    return type_holds(type, TYPE_FLOAT) || type_holds(type, TYPE_STORED) ||
           type_holds(type, TYPE_VECTOR) || type_holds(type, TYPE_MATRIX);
}

static bool is_smooth_throughout(Sight *sight, const Ir *body) {
    IR_EACH (node, sight->analysis->program->arena, body) {
        if (node->kind == IR_APPLY || node->kind == IR_CHOOSE) return false;
        if (node->kind == IR_CALL && !function_is_smooth(sight, node->function)) return false;
    }
    return true;
}

static bool has_no_step(Sight *sight, const Function *function) {
    const FunctionFacts *facts = function_facts(sight->analysis, function);
    if (function->builtin && function->builtin->smooth) return true;
    if ((function->effects & EFFECT_ACTS) || facts->may_recurse || facts->height > DEEPEST_SEARCH)
        return false;
    if (!function->builtin || !function->builtin->glsl)
        return function->body && is_smooth_throughout(sight, function->body);
    EACH (parameter, function->parameters)
        if (holds_floats(parameter->type)) return false;
    return true;
}

bool function_is_smooth(Sight *sight, const Function *function) {
    if (sight->functions[function->id] == NOT_ASKED)
        sight->functions[function->id] = has_no_step(sight, function) ? SMOOTH : STEPPED;
    return sight->functions[function->id] == SMOOTH;
}

// The colour that an assignment writes to, or NULL.
static const Variable *colour_written(const Ir *node) {
    const Variable *variable = node->kind == IR_ASSIGN ? ir_written_variable(node) : NULL;
    return variable && variable->builtin && variable->builtin->is_color ? variable : NULL;
}

// So a colour that any shader reads back counts as seen.
static void count_colour_writes(Sight *sight, const Ir *body) {
    IR_EACH (node, sight->analysis->program->arena, body)
        if (colour_written(node)) sight->unseen_uses[colour_written(node)->id]++;
}

static bool is_unseen_variable(const Sight *sight, const Variable *variable) {
    return sight->unseen_uses[variable->id] == variable_facts(sight->analysis, variable)->uses;
}

static bool is_unseen_operand(Sight *sight, const Ir *node, int index) {
    switch (node->kind) {
    case IR_LET: return is_unseen_variable(sight, node->variable);
    case IR_ASSIGN:
        return index == 1 && colour_written(node) &&
               is_unseen_variable(sight, colour_written(node));
    case IR_CALL: return node->is_unseen && function_is_smooth(sight, node->function);
    case IR_BLOCK: return node->is_unseen || index + 1 < node->operands.count;
    case IR_IF: return node->is_unseen && index > 0;
    case IR_INDEX: return node->is_unseen && index == 0;
    case IR_CONSTRUCT:
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_CONVERT: return node->is_unseen;
    default: return false;
    }
}

static void mark(Sight *sight, Ir *node, bool is_unseen) {
    node->is_unseen = is_unseen;
    if (node->kind == IR_VARIABLE && !node->variable->builtin)
        sight->unseen_uses[node->variable->id] += is_unseen;
    for (int i = node->operands.count - 1; i >= 0; i--)
        mark(sight, ir_operand(node, i), is_unseen_operand(sight, node, i));
}

Sight find_unseen_values(const Analysis *analysis) {
    const Program *program = analysis->program;
    Sight sight = {.analysis = analysis};
    sight.functions =
        NEW_ARRAY(program->arena, __typeof__(*sight.functions), program->function_count);
    sight.unseen_uses = NEW_ARRAY(program->arena, int, program->variable_count);
    EACH (function, program->functions)
        if (function->body) count_colour_writes(&sight, function->body);
    EACH (function, program->functions)
        if (function->body && stages[function->stage].writes_colors)
            mark(&sight, function->body, true);
    return sight;
}
