// Effects are found for each function, spread to its callers until nothing changes, and then
// written on every node. That last walk also sees each write, and so which variables are restless.
#include "analyze/analyze.h"

#include "analyze/call_graph.h"

static void note_initial_values(Ir *node) {
    if (node->kind == IR_LET && !node->variable->is_mutated)
        node->variable->facts->initial = ir_operand(node, 0);
    EACH (operand, node->operands)
        note_initial_values(operand);
}

// `var f = fun …` that never changes is as good as a def: its calls are direct, and shaders can
// make them.
static void name_functions_directly(Program *program, Ir *node) {
    EACH (operand, node->operands)
        name_functions_directly(program, operand);
    if (node->kind == IR_VARIABLE) {
        const Ir *initial = node->variable->facts->initial;
        if (initial && initial->kind == IR_FUNCTION) {
            node->kind = IR_FUNCTION;
            node->function = initial->function;
        } else {
            node->variable->facts->uses++;
        }
    } else if (node->kind == IR_APPLY && ir_operand(node, 0)->kind == IR_FUNCTION) {
        node->kind = IR_CALL;
        node->function = ir_operand(node, 0)->function;
        node->operands = (IrList){node->operands.items + 1, node->operands.count - 1, 0};
    } else if (node->kind == IR_LET && !node->variable->is_mutated &&
               ir_operand(node, 0)->kind == IR_FUNCTION) {
        node->variable->facts->initial = ir_operand(node, 0);
        *node = *ir_create(program, IR_ZERO, node->type, node->span);
    }
}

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

static void note_write(Ir *place, bool is_restless) {
    const Ir *root = ir_place_root(place);
    if (root->kind != IR_VARIABLE || !is_restless) return;
    root->variable->facts->is_restless = true;
}

// A camera that is set in a loop of viewports still changes far less often than draws do.
static bool is_often_written(const Function *function, Ir *place, bool in_loop) {
    const Ir *root = ir_place_root(place);
    if (root->kind == IR_VARIABLE && root->variable->builtin) return false;
    const FunctionFacts *facts = function->facts;
    return facts->is_hot || (in_loop && facts->runs_in_frame);
}

static void note_writes(const Function *function, Ir *node, bool in_loop) {
    if (node->kind == IR_FOR || node->kind == IR_FOR_EACH || (node->kind == IR_LET && in_loop))
        node->variable->facts->is_restless = true;
    if (node->kind == IR_ASSIGN)
        note_write(ir_operand(node, 0), is_often_written(function, ir_operand(node, 0), in_loop));
    if (node->kind != IR_CALL) return;
    // A change is announced when the call returns, which is too late for a callee that draws.
    bool draws = node->function->facts->effects & EFFECT_DRAWS;
    for (int i = 0; i < node->operands.count; i++) {
        Ir *place = ir_operand(node, i);
        if (lends_argument(node, i))
            note_write(place, draws || is_often_written(function, place, in_loop));
    }
}

static void annotate(const Program *program, const Function *function, Ir *node, bool in_loop) {
    node->effects = own_effects(program, function, node);
    note_writes(function, node, in_loop);
    for (int i = 0; i < node->operands.count; i++) {
        annotate(program, function, ir_operand(node, i), in_loop || operand_repeats(node, i));
        node->effects |= ir_operand(node, i)->effects;
    }
}

void analyze_program(Program *program) {
    EACH (function, program->functions) {
        if (function->body) note_initial_values(function->body);
    }
    EACH (function, program->functions) {
        if (function->body) name_functions_directly(program, function->body);
    }
    build_call_graph(program);

    find_function_effects(program);
    EACH (function, program->functions) {

        if (function->body) annotate(program, function, function->body, false);
    }
}

bool variable_is_steady(const Variable *variable) {
    if (variable->facts->is_restless || variable->is_inout) return false;
    if (variable->builtin) return !variable->builtin->is_extern;
    const FunctionFacts *owner = variable->owner->facts;
    return variable->is_global || !(owner->is_hot || owner->may_recurse);
}

bool is_steady_everywhere(const Variable *variable) {
    bool is_shared = variable->builtin ? !variable->builtin->glsl : variable->is_global;
    return is_shared && variable_is_steady(variable);
}
