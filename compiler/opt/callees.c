// Neither a run nor a C compiler can see through a call of a function value. Where the function can
// be told, this makes the call direct.
#include "opt/callees.h"

#include "analyze/effects.h"
#include "analyze/heat.h"
#include "ir/walk.h"
#include "opt/captures.h"
#include "opt/copies.h"
#include "opt/opt.h"

bool may_call_directly(const Ir *application, const Function *callee) {
    if (callee->kind == FUNCTION_BINDER || callee->result != application->type) return false;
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

static bool is_application(const Ir *node) {
    return node->kind == IR_APPLY;
}

static bool has_work(const Lowered *lowered) {
    EACH (function, lowered->functions)
        if (ir_any(function->body, is_application)) return true;
    return false;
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
    drop_unreached_functions(lowered);

    find_captures(program, lowered->functions);
    open_held_closures(program, &lowered->functions);
    find_captures(program, lowered->functions);

    compilation->analysis = with_less_recursion(compilation->analysis, lowered);
    EACH (function, lowered->functions)
        if (!function_facts(compilation->analysis, function)->may_recurse)
            drop_stack_check(function);
    find_host_effects(lowered);
    compilation->lowered = lowered;
}
