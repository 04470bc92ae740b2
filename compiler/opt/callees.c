// A run cannot see through a call of a function value. Where the function draws and can be told,
// this makes the call direct.
#include "opt/callees.h"

#include "analyze/effects.h"
#include "analyze/heat.h"
#include "ir/walk.h"
#include "opt/captures.h"
#include "opt/opt.h"

bool may_call_directly(const Ir *application, const Function *callee) {
    if (!(callee->effects & EFFECT_DRAWS) || callee->kind == FUNCTION_BINDER ||
        callee->result != application->type)
        return false;
    for (int i = 0; i < callee->parameters.count; i++)
        if (callee->parameters.items[i]->type != ir_operand(application, i + 1)->type) return false;
    return true;
}

void call_directly(Ir *application, Function *callee) {
    IrList operands = application->operands;
    application->kind = IR_CALL;
    application->function = callee;
    application->operands = (IrList){operands.items + 1, operands.count - 1, operands.count - 1};
}

static bool may_draw_through_value(const Ir *node) {
    return node->kind == IR_APPLY && (node->applied_effects & EFFECT_DRAWS);
}

static bool has_work(const Lowered *lowered) {
    EACH (function, lowered->functions)
        if ((function->effects & EFFECT_DRAWS) && ir_any(function->body, may_draw_through_value))
            return true;
    return false;
}

static void forget_captures(Arena *arena, FunctionList functions) {
    EACH (function, functions) {
        function->captures = (VariableList){0};
        EACH (parameter, function->parameters)
            parameter->is_read = false;
        IR_EACH (node, arena, function->body)
            if (node->kind == IR_VARIABLE || ir_declares(node)) node->variable->is_read = false;
    }
}

static void reach(Arena *arena, Table *seen, FunctionList *reached, Function *function) {
    if (function->body && table_add(arena, seen, &function, sizeof(Function *)))
        PUSH(arena, *reached, function);
}

// A function that was copied may have no callers left.
static FunctionList still_reached(const Lowered *lowered) {
    Arena *arena = lowered->program->arena;
    Table seen = {0};
    FunctionList reached = {0};
    EACH (function, lowered->functions)
        if (function == lowered->setup || function->is_exported)
            reach(arena, &seen, &reached, function);
    EACH (function, reached)
        IR_EACH (node, arena, function->body)
            if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
                reach(arena, &seen, &reached, node->function);
    return reached;
}

// A closure that calls a closure looked as if it might call itself.
static const Analysis *with_less_recursion(const Analysis *before, const Lowered *lowered) {
    Program *program = lowered->program;
    CallGraph graph = host_call_graph(lowered);
    Analysis now = {program, NEW_ARRAY(program->arena, FunctionFacts, program->function_count),
                    .function_count = program->function_count};
    find_recursion_and_heat(&now, &graph);
    bool *recurses = NEW_ARRAY(program->arena, bool, before->function_count);
    EACH (function, lowered->functions)
        if (function->source)
            recurses[function->source->id] |= now.functions[function->id].may_recurse;

    Analysis *after = NEW(program->arena, Analysis);
    *after = *before;
    after->functions = NEW_ARRAY(program->arena, FunctionFacts, before->function_count);
    for (int id = 0; id < before->function_count; id++) {
        after->functions[id] = before->functions[id];
        after->functions[id].may_recurse &= recurses[id];
    }
    return after;
}

static void drop_stack_check(Function *function) {
    IrList *body = &function->body->operands;
    const Ir *first = body->count ? body->items[0] : NULL;
    if (first && first->kind == IR_SPELLED && first->spelled.builtin == &stack_check)
        *body = (IrList){body->items + 1, body->count - 1, body->count - 1};
}

// Under live reload, a function value may be another version's.
void resolve_callees(Compilation *compilation) {
    if (compilation->options.live || !has_work(compilation->lowered)) return;
    Program *program = compilation->program;
    Lowered *lowered = NEW(program->arena, Lowered);
    *lowered = *compilation->lowered;

    find_captures(program, lowered->functions);
    specialize_functions(program, &lowered->functions);
    forget_captures(program->arena, lowered->functions);
    lowered->functions = still_reached(lowered);

    find_captures(program, lowered->functions);
    open_held_closures(program, &lowered->functions);
    forget_captures(program->arena, lowered->functions);

    compilation->analysis = with_less_recursion(compilation->analysis, lowered);
    EACH (function, lowered->functions)
        if (!function_facts(compilation->analysis, function)->may_recurse)
            drop_stack_check(function);
    find_host_effects(lowered);
    compilation->lowered = lowered;
}
