// The pipeline. Each pass reads only what those before it made.
#include "compile.h"

#include "analyze/analyze.h"
#include "analyze/ranges.h"
#include "check/check.h"
#include "emit/emit.h"
#include "ir/verify.h"
#include "live/live.h"
#include "lower/lower.h"
#include "opt/opt.h"
#include "place/place.h"

typedef struct {
    const char *name;
    void (*run)(Compilation *compilation);
    enum { ALWAYS, TO_OPTIMIZE, TO_EMIT } when;
    unsigned promises; // the verifier's rules that hold from here on
} Pass;

static void check(Compilation *compilation) {
    check_program(compilation);
    if (compilation->options.live && !compilation->diagnostics.errors.count)
        compilation->live = live_prepare(compilation->program);
}

static const Pass passes[] = {
    {"check", check, ALWAYS, 0},
    {"analyze", analyze_program, ALWAYS, RULE_EFFECTS},
    {"ranges", drop_needless_guards, ALWAYS, 0},
    {"place", place_program, TO_OPTIMIZE, 0},
    {"lower", lower_program, ALWAYS, 0},
    {"callees", resolve_callees, TO_OPTIMIZE, 0},
    {"chains", fuse_chains, TO_OPTIMIZE, 0},
    {"local_arrays", keep_arrays_local, TO_OPTIMIZE, 0},
    {"runs", find_runs, TO_OPTIMIZE, 0},
    {"bounds", hoist_bounds_checks, TO_OPTIMIZE, 0},
    {"announce", announce_changes, TO_OPTIMIZE, RULE_ANNOUNCEMENTS},
    {"closures", convert_closures, ALWAYS, RULE_CAPTURES},
    {"sections", cut_long_bodies, TO_EMIT, 0},
    {"inlining", choose_inlining, TO_EMIT, RULE_INLINING},
};

const char *pass_name(int number) {
    return number < COUNT_OF(passes) ? passes[number].name : NULL;
}

static void run_passes(Compilation *compilation) {
    const CompileOptions *options = &compilation->options;
    const Diagnostics *diagnostics = &compilation->diagnostics;
    unsigned rules = 0;
    compilation->program = program_create(compilation->arena);
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (pass->when == TO_EMIT && options->check_only) return;
        if (pass->when != TO_OPTIMIZE || !options->literal) pass->run(compilation);
        if (diagnostics->errors.count) return;
        if (options->after_pass) options->after_pass(options->observer, compilation, pass->name);
        rules |= pass->promises;
        if (options->verify && !ir_verify(compilation, pass->name, rules)) return;
    }
    if (options->live) live_describe(compilation->live, compilation->lowered);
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
        run_passes(compilation);
    arena->out_of_memory = callers;
    return compilation;
}
