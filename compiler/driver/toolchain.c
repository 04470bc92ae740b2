// A build is first set out as a plan, which is also the cache's key, and then carried out.
#include "driver/toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/asset_table.h"
#include "driver/depfile.h"
#include "driver/kit.h"
#include "driver/output.h"
#include "driver/pack.h"
#include "driver/page.h"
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
    *plan = (BuildPlan){.c = job->compilation->c};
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
    plan->c = "";
    return true;
}

bool plan_module(Job *job, BuildPlan *plan, bool optimized, const char *foreign_library) {
    if (!plan_shared_object(job, plan)) return false;
    plan->foreign.sources.count = 0;
    if (!optimized) PUSH(job->arena, plan->flags, "-O0");
    if (foreign_library) PUSH(job->arena, plan->link_flags, foreign_library);
    // The host has the C library, and not reading it again makes the link quicker. An extern needs
    // it all the same, to get the current version of its function.
    if (!calls_c(job->compilation->program))
        ADD_WORDS(job->arena, &plan->link_flags, "-nostdlib", "-lgcc");
    return true;
}

typedef struct {
    Job *job;
    const BuildPlan *plan;
    const char *folder;
    StringList objects;
    Product product;
} Build;

static const char *scratch_path(const Build *build, const char *name) {
    return path_join(build->job->arena, build->folder, name);
}

static bool is_scratch(const Build *build, const char *path) {
    return starts_with(path, build->folder);
}

static void note_headers(Build *build, const char *depfile) {
    Arena *arena = build->job->arena;
    Bytes rule = read_file(arena, depfile, SIZE_MAX);
    if (!rule.bytes) return;
    StringList headers = depfile_parse(arena, rule.bytes);
    EACH (header, headers) {
        if (is_scratch(build, header)) continue;
        PUSH(arena, build->product.files_read, header);
        job_add_input(build->job, header);
    }
}

// --trace prints a line for each file, or for each "archive(member)".
static void note_libraries(Build *build, Bytes trace) {
    Arena *arena = build->job->arena;
    StringList *files = &build->product.files_read;
    char *rest = arena_copy_text(arena, trace.bytes, trace.length);
    for (char *path; (path = strsep(&rest, "\n"));) {
        char *member = strrchr(path, '(');
        if (member && path[strlen(path) - 1] == ')') *member = '\0';
        bool is_repeat = files->count && same_text(LAST(*files), path);
        if (*path && !is_repeat && !is_scratch(build, path)) PUSH(arena, *files, path);
    }
}

static ProcessResult run_compiler(Build *build, StringList arguments) {
    Arena *arena = build->job->arena;
    const char *depfile = scratch_path(build, "inputs.d");
    StringList command = {0}, settings = {0};
    add_list(arena, &command, build->plan->compiler);
    ADD_WORDS(arena, &command, "-MD", "-MT", "object", "-MF", depfile);
    add_list(arena, &command, arguments);
    PUSH(arena, settings, arena_format(arena, "TMPDIR=%s", build->folder));

    ProcessResult result = process_run(arena, command, settings);
    if (result.start_error)
        job_fail(build->job, "cannot run the C compiler `%s`: %s\n%s", command.items[0],
                 strerror(result.start_error),
                 build->job->target->name ? "Run `ssc setup` for this target again."
                                          : "Install gcc or clang, or name a compiler in CC.");
    note_headers(build, depfile);
    return result;
}

static bool compile_foreign_source(Build *build, ForeignSource source) {
    Job *job = build->job;
    const char *object =
        scratch_path(build, arena_format(job->arena, "%d.o", build->objects.count));
    StringList arguments = {0};
    add_list(job->arena, &arguments, build->plan->flags);
    ADD_WORDS(job->arena, &arguments, "-c", "-x", "c", source.path, "-o", object);
    PUSH(job->arena, build->objects, object);

    ProcessResult result = run_compiler(build, arguments);
    if (result.succeeded) {
        fputs(result.messages, stderr); // warnings about the user's own C
    } else if (!result.start_error) {
        report(&job->compilation->diagnostics, source.span, "%s does not compile", source.path);
        text_append(&job->problems, result.messages);
    }
    return result.succeeded;
}

static bool write_program(Build *build, const char *path) {
    Arena *arena = build->job->arena;
    const BuildPlan *plan = build->plan;
    Output files[] = {{path, bytes_of_string(plan->c), false},
                      {scratch_path(build, "bundle"), plan->bundle, false}};
    if (plan->bundle.length)
        files[0].contents = bytes_of_string(
            arena_format(arena, "%s%s", define_bundle(arena, files[1].path), plan->c));
    struct stat status;
    if (write_whole(arena, (OutputList){files, plan->bundle.length ? 2 : 1, 2}) ||
        stat(path, &status) != 0)
        return job_fail(build->job, "cannot write %s: %s", path, strerror(errno));
    build->product.started = status.st_ctim;
    return true;
}

static void compile_and_link(Build *build, const char *source) {
    Job *job = build->job;
    const char *binary =
        scratch_path(build, arena_format(job->arena, "program%s", job->target->executable_suffix));
    StringList arguments = {0};
    add_list(job->arena, &arguments, build->plan->program_flags);
    add_list(job->arena, &arguments, build->plan->flags);
    ADD_WORDS(job->arena, &arguments, source, "-o", binary, "-Wl,--trace");
    add_list(job->arena, &arguments, build->objects);
    add_list(job->arena, &arguments, build->plan->link_flags);

    ProcessResult result = run_compiler(build, arguments);
    if (result.succeeded) {
        note_libraries(build, result.output);
        build->product.binary = read_file(job->arena, binary, SIZE_MAX);
        if (!build->product.binary.bytes)
            job_fail(job, "the C compiler made no program");
        else if (job->target->is_page)
            build->product.binary = make_page(job, build->product.binary, build->folder);
    } else if (!result.start_error && !foreign_explain(job, result.messages)) {
        job_fail(job, "the C compiler failed:\n%s", result.messages);
    }
}

static void build_in_folder(Build *build) {
    const char *source = scratch_path(build, "program.c");
    if (!write_program(build, source)) return;
    EACH (foreign, build->plan->foreign.sources)
        if (!compile_foreign_source(build, foreign)) return;
    compile_and_link(build, source);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

Product toolchain_build(Job *job, const BuildPlan *plan) {
    const char *named = getenv("TMPDIR");
    const char *temporary = named && *named == '/' ? named : "/tmp";
    sigset_t held = hold_interrupts();
    Build build = {job, plan,
                   .folder = mkdtemp(arena_format(job->arena, "%s/ssc-XXXXXX", temporary))};
    if (build.folder) {
        build_in_folder(&build);
        nftw(build.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    } else {
        job_fail(job, "cannot make a folder in %s: %s", temporary, strerror(errno));
    }
    release_interrupts(&held);
    return build.product;
}
