// The pipeline. Each step reads only what the step before it made.
#include "compile.h"

#include "analyze/analyze.h"
#include "analyze/steady.h"
#include "check/check.h"
#include "emit/emit.h"
#include "live/live.h"
#include "lower/lower.h"
#include "place/place.h"

static void run_steps(Compilation *compilation) {
    const CompileOptions *options = &compilation->options;
    Diagnostics *diagnostics = &compilation->diagnostics;
    Program *program = compilation->program = program_create(compilation->arena);
    check_program(compilation);
    if (diagnostics->errors.count) return;

    if (options->live) compilation->live = live_prepare(program);
    analyze_program(program);
    if (!options->literal) {
        find_derived_variables(program);
        place_program(program);
    }
    compilation->lowered = lower_program(program, diagnostics, options->literal);
    compilation->needs = compilation->lowered->needs;
    if (diagnostics->errors.count || options->check_only) return;
    if (options->live) live_describe(compilation->live, compilation->lowered);
    cut_long_bodies(compilation->lowered);
    emit_program(compilation);
}

Compilation *compile(Arena *arena, CompileOptions options) {
    Compilation *compilation = NEW(arena, Compilation);
    *compilation =
        (Compilation){.arena = arena, .options = options, .diagnostics = {.arena = arena}};

    // Made ahead, as there may be no memory for it when it is needed.
    Diagnostics no_memory = {.arena = arena};
    report(&no_memory, (Span){0}, "there is not enough memory to compile this program");
    jmp_buf out_of_memory;
    jmp_buf *callers = arena->out_of_memory;
    arena->out_of_memory = &out_of_memory;
    if (setjmp(out_of_memory))
        compilation->diagnostics = no_memory;
    else
        run_steps(compilation);
    arena->out_of_memory = callers;
    return compilation;
}
