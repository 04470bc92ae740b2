// Effects are found for each function, spread to its callers until nothing changes, and then
// written on every node.
#include "analyze/effects.h"

#include "ir/walk.h"

static bool is_own(const Function *function, const Variable *variable) {
    if (variable->is_global || variable->is_static || variable->is_inout) return false;
    return (function->is_lowered ? variable->home : variable->owner) == function;
}

static unsigned effects_of_reading(const Function *function, const Variable *variable) {
    if (variable->builtin && variable->builtin->needs) return EFFECT_READS_OUTER | EFFECT_USES_GPU;
    return is_own(function, variable) ? 0 : EFFECT_READS_OUTER;
}

static unsigned effects_of_writing(const Function *function, const Ir *place) {
    const Ir *root = ir_place_root(place);
    if (root->kind == IR_INDEX) return EFFECT_WRITES_ELEMENTS;
    bool is_its_own = root->kind == IR_VARIABLE && is_own(function, root->variable);
    return is_its_own ? EFFECT_WRITES_OWN : EFFECT_WRITES_OUTER;
}

static unsigned effects_of_builtin(const Builtin *builtin, bool has_only_data) {
    bool reads_state = builtin->needs || !has_only_data;
    return (builtin->pure ? 0 : EFFECT_IMPURE) | (reads_state ? EFFECT_READS : 0) |
           (builtin->resizes ? EFFECT_RESIZES : 0) | (builtin->draws ? EFFECT_DRAWS : 0) |
           (builtin->needs ? EFFECT_USES_GPU : 0) | (builtin->faults ? EFFECT_FAULTS : 0);
}

// A built-in that is given nothing, or a reference, must find its result elsewhere.
static unsigned effects_of_spelling(const Ir *node) {
    bool has_only_data = node->operands.count;
    EACH (operand, node->operands)
        has_only_data &= type_is_plain_data(operand->type);
    return node->spelled.builtin ? effects_of_builtin(node->spelled.builtin, has_only_data) : 0;
}

static unsigned effects_of_declared(const Function *function) {
    bool has_only_data = function->parameters.count;
    EACH (parameter, function->parameters)
        has_only_data &= type_is_plain_data(parameter->type);
    return function->builtin ? effects_of_builtin(function->builtin, has_only_data) : 0;
}

static unsigned effects_of_call(const Function *function, const Ir *call) {
    unsigned effects = call->function->effects;
    for (int i = 0; i < call->operands.count; i++)
        if (ir_writes_operand(call, i))
            effects |= effects_of_writing(function, ir_operand(call, i));
    return effects;
}

static unsigned effects_of_index(const Function *function, const Ir *node) {
    bool may_fault = function->is_lowered
                         ? node->is_checked
                         : ir_is_element(node) || ir_operand(node, 1)->kind != IR_INT;
    return (ir_is_element(node) ? EFFECT_READS_ELEMENTS : 0) | (may_fault ? EFFECT_FAULTS : 0);
}

unsigned own_effects(const Function *function, const Ir *node) {
    switch (node->kind) {
    case IR_VARIABLE: return effects_of_reading(function, node->variable);
    case IR_INDEX: return effects_of_index(function, node);
    case IR_COUNT: return EFFECT_READS_ELEMENTS;
    case IR_ASSIGN:
    case IR_ADDRESS: return effects_of_writing(function, ir_operand(node, 0));
    case IR_CALL: return effects_of_call(function, node);
    case IR_SECTION: return node->function->body->effects;
    case IR_APPLY: return node->applied_effects;
    case IR_SPELLED: return effects_of_spelling(node);
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_NEXT_STAGE: return EFFECT_JUMPS;
    case IR_CHOOSE: return EFFECT_FAULTS;
    case IR_DISCARD:
    case IR_CHANGED:
    case IR_TOUCH: return EFFECT_IMPURE;
    case IR_RENDER: return EFFECT_IMPURE | EFFECT_FAULTS;
    case IR_SHADER:
    case IR_BIND:
    case IR_JOIN_RUN: return EFFECT_IMPURE | EFFECT_DRAWS | EFFECT_USES_GPU | EFFECT_FAULTS;
    case IR_PASS:
    case IR_COMPUTE:
        return EFFECT_COMPUTES | EFFECT_IMPURE | EFFECT_DRAWS | EFFECT_USES_GPU | EFFECT_FAULTS |
               EFFECT_READS | EFFECT_WRITES_ELEMENTS | EFFECT_WRITES_OUTER;
    default: return 0;
    }
}

void update_effects(Program *program, const Function *function, Ir *code) {
    IR_EACH_UP (node, program->arena, code) {
        unsigned effects = own_effects(function, node);
        EACH (operand, node->operands)
            effects |= operand->effects;
        node->effects = effects;
    }
}

static void spread_to_callers(const CallGraph *graph) {
    FunctionList changed = {0};
    EACH (function, graph->functions)
        if (function->effects) PUSH(graph->program->arena, changed, function);
    EACH (function, changed) {
        EACH (caller, graph->nodes[function->id].callers) {
            if (!(function->effects & ~caller->effects)) continue;
            caller->effects |= function->effects;
            PUSH(graph->program->arena, changed, caller);
        }
    }
}

void find_effects(const CallGraph *graph) {
    Program *program = graph->program;
    IrList applications = {0};
    EACH (function, graph->functions) {
        function->effects |= effects_of_declared(function);
        if (!function->body) continue;
        IR_EACH (node, program->arena, function->body) {
            if (node->kind == IR_APPLY)
                PUSH(program->arena, applications, node);
            else
                function->effects |=
                    own_effects(function, node) & ~(EFFECT_JUMPS | EFFECT_WRITES_OWN);
        }
    }
    spread_to_callers(graph);
    EACH (application, applications)
        application->applied_effects = graph->any_value->effects;
    EACH (function, graph->functions)
        if (function->body) update_effects(program, function, function->body);
}

void find_host_effects(const Lowered *lowered) {
    EACH (function, lowered->functions)
        function->effects = 0;
    CallGraph graph = host_call_graph(lowered);
    find_effects(&graph);
}
