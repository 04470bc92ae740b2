#include "driver/plan.h"

#include <stdlib.h>

#include "driver/kit.h"
#include "driver/pack.h"
#include "driver/process.h"

static const char *const program_flags[] = {
    "-std=c11",
    "-fno-optimize-sibling-calls", // endless recursion must fault, not hang
    "-ffp-contract=off",           // results must not depend on the processor
    "-fno-math-errno",
    "-fno-trapping-math",
    "-ftree-vectorize",
    "-Werror=implicit-function-declaration",
    NULL,
};

// The C compiler reads further flags from a file that follows an @.
static void add_kit_flags(Job *job, StringList *flags, const char *name) {
    PUSH(job->arena, *flags, arena_format(job->arena, "@%s", kit_path(job, name)));
}

static void add_runtime(Job *job, StringList *flags) {
    const BuildTarget *target = job->target;
    if (!target->name) {
        PUSH(job->arena, *flags, path_join(job->arena, job->home, "libssc.a"));
    } else {
        if (may_import_models(job) && target->has_packages)
            add_kit_flags(job, flags, "importer.flags");
        add_kit_flags(job, flags, "link.flags");
    }
    for (const RuntimePart *part = target->parts; part->name; part++)
        if (job_links(job, part->name)) add_split_words(job->arena, flags, part->link_flags);
    add_split_words(job->arena, flags, target->executable_flags);
}

static void plan_compiler(Job *job, BuildPlan *plan) {
    Arena *arena = job->arena;
    if (!job->target->name) add_split_words(arena, &plan->compiler, getenv("CC"));
    if (plan->compiler.count == 0) PUSH(arena, plan->compiler, job->target->compiler);
    ADD_WORDS(arena, &plan->compiler, "-pipe", "-I", path_join(arena, job->home, "include"));
    add_split_words(arena, &plan->compiler, job->target->compile_flags);
    if (job->target->name) add_kit_flags(job, &plan->compiler, "compile.flags");

    add_words(arena, &plan->program_flags, program_flags);
    // A header beside the source is included by its path from the working folder.
    if (job->compilation->program->foreign.count)
        ADD_WORDS(arena, &plan->program_flags, "-idirafter", ".");
    add_list(arena, &plan->flags, plan->foreign.compile_flags);
    add_split_words(arena, &plan->flags, getenv("CFLAGS"));
}

static bool plan_binary(Job *job, BuildPlan *plan) {
    *plan = (BuildPlan){.units = job->compilation->units};
    if (job->target->name && !kit_is_ready(job)) return false;
    if (!foreign_find(job, &plan->foreign)) return false;
    plan_compiler(job, plan);
    add_split_words(job->arena, &plan->link_flags, job->target->link_flags);
    add_split_words(job->arena, &plan->link_flags, getenv("LDFLAGS"));
    add_list(job->arena, &plan->link_flags, plan->foreign.link_flags);
    return true;
}

bool plan_executable(Job *job, BuildPlan *plan) {
    if (!plan_binary(job, plan)) return false;
    add_runtime(job, &plan->link_flags);
    return true;
}

static bool plan_shared_object(Job *job, BuildPlan *plan) {
    if (!plan_binary(job, plan)) return false;
    PUSH(job->arena, plan->flags, "-fPIC");
    ADD_WORDS(job->arena, &plan->link_flags, "-shared", "-Wl,-Bsymbolic", "-lm");
    return true;
}

bool plan_foreign_library(Job *job, BuildPlan *plan) {
    if (!plan_shared_object(job, plan)) return false;
    plan->units.count = 0;
    return true;
}

bool plan_module(Job *job, BuildPlan *plan, bool optimized, const char *foreign_library) {
    if (!plan_shared_object(job, plan)) return false;
    plan->foreign.sources.count = 0;
    plan->is_cached = true;
    plan->is_hasty = !optimized;
    if (foreign_library) PUSH(job->arena, plan->link_flags, foreign_library);
    // The host has the C library, and not reading it again makes the link quicker. An extern needs
    // it all the same, to get the current version of its function.
    if (!calls_c(job->compilation->program))
        ADD_WORDS(job->arena, &plan->link_flags, "-nostdlib", "-lgcc");
    return true;
}

// A debugger needs the #line directives, which units lack.
static bool is_debugging(Arena *arena) {
    StringList flags = {0};
    add_split_words(arena, &flags, getenv("CFLAGS"));
    EACH (flag, flags)
        if (starts_with(flag, "-g")) return true;
    return false;
}

Splitting splitting_to_run(Arena *arena) {
    const char *choice = getenv("SSC_SPLIT");
    if (choice && same_text(choice, "always")) return SPLIT_ALWAYS;
    if (choice && same_text(choice, "never")) return SPLIT_NEVER;
    return is_debugging(arena) ? SPLIT_NEVER : SPLIT_IF_LARGE;
}
