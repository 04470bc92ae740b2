// Lowers each host function that the program reaches.
#include "analyze/effects.h"
#include "lower/lowerer.h"

static void lower_host_function(Lowerer l, PendingFunction pending) {
    const Function *source = pending.source;
    Function *function = l.all->out->on_host[source->id];
    l.chain = pending.chain;
    l.frame = new_host_frame(&l, source);
    l.block = function->body;
    if (function_facts(l.all->analysis, source)->may_recurse)
        add_statement(
            &l, ir_host_call(l.program, &stack_check, l.program->types.unit, source->span, NULL));
    lower_body(&l, source->body, function);
}

// Then only its copies run. See check/pass_functions.h.
static bool may_be_given_functions(const Function *quote) {
    for (const Function *outer = quote->parent; quote->axes && outer; outer = outer->parent)
        EACH (parameter, outer->parameters)
            if (parameter->type->kind == TYPE_FUNCTION) return true;
    return false;
}

// A shader in a function that nothing calls yet should show its errors all the same.
static void check_unreached_shaders(Lowerer l) {
    Lowered *out = l.all->out;
    StringList needs = out->needs;
    EACH (quote, l.program->functions) {
        if (quote->kind != FUNCTION_SHADER || stages[quote->stage].follows) continue;
        if (out->on_host[quote->id] || in_library(quote->span) || !quote->body) continue;
        if (table_get_for(&l.all->passes, quote) || may_be_given_functions(quote)) continue;
        l.frame = new_host_frame(&l, quote->parent);
        l.block = ir_block(l.program);
        IrKind kind = quote->axes                     ? IR_PASS
                      : quote->stage == STAGE_SPLICED ? IR_SHADER_CODE
                                                      : IR_SHADER;
        Ir *node = ir_create(l.program, kind, quote->result, quote->span);
        node->function = quote;
        for (int i = 0; i < 2 * quote->axes; i++)
            ir_add(l.program, node, ir_int(l.program, 0, quote->span));
        lower_value(&l, node);
    }
    out->needs = needs;
}

void lower_program(Compilation *compilation) {
    Program *program = compilation->program;
    Lowered *out = NEW(program->arena, Lowered);
    *out = (Lowered){.program = program, .literal = compilation->options.literal};
    out->on_host = NEW_ARRAY(program->arena, Function *, program->function_count);
    Lowering all = {out, &compilation->diagnostics, compilation->analysis,
                    .placement = compilation->placement};
    Lowerer l = {.all = &all, .program = program, .stage = STAGE_HOST};
    EACH (function, program->functions)
        all.has_passes |= function->axes;

    out->setup = host_function(&l, program->setup, program->setup->span);
    EACH (function, program->functions)
        if (function->is_exported) host_function(&l, function, function->span);
    EACH (pending, all.pending)
        lower_host_function(l, pending);
    check_unreached_shaders(l);

    gather_reached_code(&all, compilation->options.live);
    find_host_effects(out);
    mark_away_elements(out, compilation->options.live);
    compilation->lowered = out;
    compilation->needs = out->needs;
}
