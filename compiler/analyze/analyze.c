// Effects are found for each function, spread to its callers until nothing changes, and then
// written on every node.
#include "analyze/analyze.h"

#include "analyze/call_graph.h"
#include "analyze/constants.h"
#include "analyze/names.h"
#include "analyze/steady.h"

static bool lends_argument(const Ir *call, int index) {
    return call->function->parameters.items[index]->is_inout;
}

// What a node does by itself, as its function's callers can tell.
static unsigned outward_effects(const Function *function, const Ir *node) {
    switch (node->kind) {
    case IR_INDEX:
        return ir_is_element(node) || ir_operand(node, 1)->kind != IR_INT ? EFFECT_FAULTS : 0;
    case IR_VARIABLE:
        return node->variable->builtin && node->variable->builtin->needs ? EFFECT_USES_GPU : 0;
    case IR_CHOOSE: return EFFECT_FAULTS;
    case IR_DISCARD: return EFFECT_ACTS;
    case IR_RENDER: return EFFECT_ACTS | EFFECT_FAULTS;
    case IR_VERTEX: return EFFECT_ACTS | EFFECT_DRAWS | EFFECT_FAULTS | EFFECT_USES_GPU;
    case IR_ASSIGN: {
        const Ir *root = ir_place_root(ir_operand(node, 0));
        bool is_local = root->kind == IR_VARIABLE && root->variable->owner == function &&
                        !root->variable->is_inout;
        return is_local ? 0 : EFFECT_ACTS;
    }
    default: return 0;
    }
}

static unsigned body_effects(const Function *function, const Ir *node) {
    unsigned effects = outward_effects(function, node);
    EACH (operand, node->operands)
        effects |= body_effects(function, operand);
    return effects;
}

static unsigned builtin_effects(const Builtin *builtin) {
    return (builtin->pure ? 0 : EFFECT_ACTS) | (builtin->resizes ? EFFECT_RESIZES : 0) |
           (builtin->draws ? EFFECT_DRAWS : 0) | (builtin->needs ? EFFECT_USES_GPU : 0) |
           (builtin_faults(builtin) ? EFFECT_FAULTS : 0);
}

static void find_function_effects(Program *program) {
    FunctionList changed = {0};
    EACH (function, program->functions) {
        unsigned effects = function->facts->may_recurse ? EFFECT_FAULTS : 0;
        if (function->body) effects |= body_effects(function, function->body);
        if (function->builtin) effects |= builtin_effects(function->builtin);
        function->facts->effects = effects;
        if (effects) PUSH(program->arena, changed, function);
    }
    EACH (function, changed) {
        EACH (caller, function->facts->callers) {
            if (!(function->facts->effects & ~caller->facts->effects)) continue;
            caller->facts->effects |= function->facts->effects;
            PUSH(program->arena, changed, caller);
        }
    }
}

static unsigned own_effects(const Program *program, const Function *function, const Ir *node) {
    switch (node->kind) {
    case IR_CALL:
        for (int i = 0; i < node->operands.count; i++)
            if (lends_argument(node, i)) return node->function->facts->effects | EFFECT_ACTS;
        return node->function->facts->effects;
    case IR_APPLY: return program->any_value->facts->effects;
    case IR_ASSIGN:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_FRAGMENT: return EFFECT_ACTS;
    default: return outward_effects(function, node);
    }
}

static void annotate(const Program *program, const Function *function, Ir *node) {
    node->effects = own_effects(program, function, node);
    EACH (operand, node->operands) {
        annotate(program, function, operand);
        node->effects |= operand->effects;
    }
}

void analyze_program(Program *program) {
    resolve_fixed_names(program);
    build_call_graph(program);
    find_function_effects(program);
    EACH (function, program->functions) {
        if (function->body) annotate(program, function, function->body);
    }
    find_restless_variables(program);
    find_constants(program);
}
