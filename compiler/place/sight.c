// One walk goes backwards from the colours, so it meets a variable's reads before its declaration.
#include "place/sight.h"

enum { DEEPEST_SEARCH = 20 }; // of calls; what lies deeper is taken to have a step

static bool holds_floats(const Type *type) {
    return type_holds(type, TYPE_FLOAT) || type_holds(type, TYPE_STORED) ||
           type_holds(type, TYPE_VECTOR) || type_holds(type, TYPE_MATRIX);
}

static bool is_smooth_throughout(const Ir *node) {
    if (node->kind == IR_APPLY || node->kind == IR_CHOOSE) return false;
    if (node->kind == IR_CALL && !function_is_smooth(node->function)) return false;
    EACH (operand, node->operands) {
        if (!is_smooth_throughout(operand)) return false;
    }
    return true;
}

static bool has_no_step(const Function *function) {
    const FunctionFacts *facts = function->facts;
    if (function->builtin && function->builtin->smooth) return true;
    if ((facts->effects & EFFECT_ACTS) || facts->may_recurse || facts->height > DEEPEST_SEARCH)
        return false;
    if (!function->builtin || !function->builtin->glsl)
        return function->body && is_smooth_throughout(function->body);
    EACH (parameter, function->parameters) {
        if (holds_floats(parameter->type)) return false;
    }
    return true;
}

bool function_is_smooth(Function *function) {
    FunctionFacts *facts = function->facts;
    if (facts->smoothness == SMOOTHNESS_UNKNOWN)
        facts->smoothness = has_no_step(function) ? SMOOTH : STEPPED;
    return facts->smoothness == SMOOTH;
}

// The colour that an assignment writes to, or NULL.
static Variable *colour_written(const Ir *node) {
    const Ir *root = node->kind == IR_ASSIGN ? ir_place_root(ir_operand(node, 0)) : NULL;
    if (!root || root->kind != IR_VARIABLE) return NULL;
    return root->variable->builtin && root->variable->builtin->smooth ? root->variable : NULL;
}

// A colour that any shader reads back counts as seen.
static void count_colour_writes(const Ir *node) {
    Variable *colour = colour_written(node);
    if (colour) colour->facts->unseen_uses++;
    EACH (operand, node->operands)
        count_colour_writes(operand);
}

static bool is_unseen_variable(const Variable *variable) {
    return variable->facts->unseen_uses == variable->facts->uses;
}

static bool is_unseen_operand(const Ir *node, int index) {
    switch (node->kind) {
    case IR_LET: return is_unseen_variable(node->variable);
    case IR_ASSIGN:
        return index == 1 && colour_written(node) && is_unseen_variable(colour_written(node));
    case IR_CALL: return node->is_unseen && function_is_smooth(node->function);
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

static void mark(Ir *node, bool is_unseen) {
    node->is_unseen = is_unseen;
    if (node->kind == IR_VARIABLE && !node->variable->builtin)
        node->variable->facts->unseen_uses += is_unseen;
    for (int i = node->operands.count - 1; i >= 0; i--)
        mark(ir_operand(node, i), is_unseen_operand(node, i));
}

void find_unseen_values(Program *program) {
    EACH (function, program->functions) {
        if (function->body) count_colour_writes(function->body);
    }
    EACH (function, program->functions) {
        if (function->kind == FUNCTION_FRAGMENT) mark(function->body, true);
    }
}
