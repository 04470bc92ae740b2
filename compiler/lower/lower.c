// Lowers each host function that the program reaches, and then gathers what the emitters need.
#include "lower/captures.h"
#include "lower/lowerer.h"

// The C compiler's own estimate keeps functions on matrices out of line, where their arguments
// cost more than their work.
enum { SMALL_FUNCTION = 150, LOOP_SIZE = SMALL_FUNCTION };

static void lower_host_function(Lowerer l, PendingFunction pending) {
    const Function *source = pending.source;
    Function *function = source->facts->on_host;
    l.chain = pending.chain;
    l.frame = new_host_frame(&l, source);
    l.block = function->body;
    if (source->facts->may_recurse)
        add_statement(&l, spelled(&l, "ssc_check_stack($site)", l.program->types.unit, source->span,
                                  NULL, NULL));
    EACH (parameter, source->parameters)
        announce_change(&l, parameter);
    lower_body(&l, source->body, function);
}

// A shader in a function that nothing calls yet should show its errors all the same.
static void check_unreached_shaders(Lowerer l) {
    StringList needs = l.all->out->needs;
    EACH (quote, l.program->functions) {
        bool is_pair = quote->kind == FUNCTION_VERTEX;
        if (!(is_pair || quote->kind == FUNCTION_SHADER_CODE) || quote->facts->on_host) continue;
        if (in_library(quote->span) || !quote->body) continue;
        l.frame = new_host_frame(&l, quote->parent);
        l.block = new_block(&l);
        Ir *node =
            ir_create(l.program, is_pair ? IR_VERTEX : IR_SHADER_CODE, quote->result, quote->span);
        node->function = quote;
        lower_value(&l, node);
    }
    l.all->out->needs = needs;
}

static void reach(Lowered *out, Function *function) {
    if (function->facts->is_reached) return;
    function->facts->is_reached = true;
    if (function->body)
        PUSH(out->program->arena, out->functions, function);
    else
        PUSH(out->program->arena, out->externs, function);
}

// Returns the size of the code.
static int gather(Lowered *out, const Ir *node) {
    Arena *arena = out->program->arena;
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION) reach(out, node->function);
    if (node->kind == IR_FUNCTION) node->function->facts->is_value = true;
    if (node->kind == IR_LET && node->variable->is_global)
        PUSH(arena, out->globals, node->variable);
    if (node->kind == IR_LET && node->variable->facts->is_static)
        PUSH(arena, out->statics, node->variable);
    if (node->kind == IR_BIND) {
        PUSH(arena, out->shaders, node->shader);
        node->shader->number = out->shaders.count;
    }
    int size = ir_is_loop(node) ? LOOP_SIZE : 1;
    EACH (operand, node->operands)
        size += gather(out, operand);
    return size;
}

static void gather_reached_code(Lowered *out) {
    EACH (function, out->functions) {
        FunctionFacts *facts = function->facts;
        bool is_small = gather(out, function->body) < SMALL_FUNCTION;
        if (is_small && in_library(function->span) && !facts->may_recurse &&
            facts->inlining == INLINE_MAYBE)
            facts->inlining = INLINE_ALWAYS;
    }
}

Lowered *lower_program(Program *program, Diagnostics *diagnostics, bool literal) {
    Lowered *out = NEW(program->arena, Lowered);
    *out = (Lowered){.program = program, .literal = literal};
    Lowering all = {.out = out, .diagnostics = diagnostics};
    Lowerer l = {.all = &all, .program = program, .mode = MODE_HOST};

    out->setup = host_function(&l, program->setup, program->setup->span);
    reach(out, out->setup);
    EACH (function, program->functions) {
        if (function->is_exported) reach(out, host_function(&l, function, function->span));
    }
    EACH (pending, all.pending)
        lower_host_function(l, pending);
    check_unreached_shaders(l);
    EACH (pending, all.pending) {
        if (!literal && !all.error_count) find_runs(&l, pending.source->facts->on_host);
    }

    gather_reached_code(out);
    find_captures(program->arena, out->functions);
    find_escapes(diagnostics, out->functions);
    return out;
}
