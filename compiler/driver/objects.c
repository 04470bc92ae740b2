#include "driver/objects.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/asset_table.h"
#include "driver/depfile.h"
#include "driver/output.h"

typedef struct {
    const char *text;      // of a unit, or NULL
    ForeignSource foreign; // if it is not one
    const char *stem;      // of its scratch files
    StringList flags;
    CacheEntry entry;
} Compile;

typedef LIST(Compile) CompileList;

void note_file_read(Build *build, const char *path) {
    Arena *arena = build->job->arena;
    if (!starts_with(path, build->folder) &&
        table_add(arena, &build->files_read, path, strlen(path)))
        PUSH(arena, build->product.files_read, path);
}

static void note_headers(Build *build, StringList headers) {
    EACH (header, headers) {
        note_file_read(build, header);
        job_add_input(build->job, header);
    }
}

StringList compiler_settings(const Build *build) {
    StringList settings = {0};
    PUSH(build->job->arena, settings, arena_format(build->job->arena, "TMPDIR=%s", build->folder));
    return settings;
}

void report_compiler_failure(Job *job, const BuildPlan *plan, ProcessResult result) {
    if (result.start_error)
        job_fail(job, "cannot run the C compiler `%s`: %s\n%s", plan->compiler.items[0],
                 strerror(result.start_error),
                 job->target->name ? "Run `ssc setup` for this target again."
                                   : "Install gcc or clang, or name a compiler in CC.");
    else if (!foreign_explain(job, result.messages))
        job_fail(job, "the C compiler failed:\n%s", result.messages);
}

static const char *scratch_file(const Build *build, const Compile *compile, const char *suffix) {
    return arena_format(build->job->arena, "%s.%s", compile->stem, suffix);
}

static bool write_scratch(Build *build, const char *path, Bytes contents) {
    Output file = {path, contents, false};
    return !write_whole(build->job->arena, (OutputList){&file, 1, 1}) ||
           job_fail(build->job, "cannot write %s: %s", path, strerror(errno));
}

static bool take_from_cache(Build *build, Compile *compile) {
    if (!build->plan->is_cached) return false;
    StringList fields = {0};
    add_list(build->job->arena, &fields, compile->flags);
    PUSH(build->job->arena, fields, compile->text ? compile->text : compile->foreign.path);
    compile->entry = cache_entry(build->job, build->plan->compiler, fields);
    Product object = cache_find(&compile->entry);
    if (!object.binary.bytes) return false;
    note_headers(build, object.files_read);
    write_scratch(build, scratch_file(build, compile, "o"), object.binary);
    return true;
}

static void add_object(Build *build, CompileList *missing, Compile compile) {
    Arena *arena = build->job->arena;
    const BuildPlan *plan = build->plan;
    compile.stem = arena_format(arena, "%s/program%d", build->folder, build->objects.count);
    PUSH(arena, build->objects, scratch_file(build, &compile, "o"));
    if (compile.text) add_list(arena, &compile.flags, plan->program_flags);
    add_list(arena, &compile.flags, plan->flags);
    if (take_from_cache(build, &compile)) return;
    if (plan->is_hasty) {
        PUSH(arena, compile.flags, "-O0");
        if (take_from_cache(build, &compile)) return;
    }
    PUSH(arena, *missing, compile);
}

static const char *write_source(Build *build, const Compile *compile) {
    Arena *arena = build->job->arena;
    if (!compile->text) return compile->foreign.path;
    const char *path = scratch_file(build, compile, "c"), *text = compile->text;
    if (build->plan->bundle.length) {
        const char *bundle = scratch_file(build, compile, "bundle");
        if (!write_scratch(build, bundle, build->plan->bundle)) return NULL;
        text = arena_format(arena, "%s%s", define_bundle(arena, bundle), text);
    }
    return write_scratch(build, path, bytes_of_string(text)) ? path : NULL;
}

static StringList command_for(Build *build, const Compile *compile) {
    Arena *arena = build->job->arena;
    StringList command = {0};
    add_list(arena, &command, build->plan->compiler);
    add_list(arena, &command, compile->flags);
    ADD_WORDS(arena, &command, "-MD", "-MT", "object", "-MF", scratch_file(build, compile, "d"),
              "-o", scratch_file(build, compile, "o"), "-c", "-x", "c",
              write_source(build, compile));
    return command;
}

static StringList headers_of(const Build *build, const Compile *compile) {
    Arena *arena = build->job->arena;
    Bytes rule = read_file(arena, scratch_file(build, compile, "d"), SIZE_MAX);
    StringList all = depfile_parse(arena, rule.bytes ? rule.bytes : ""), headers = {0};
    EACH (path, all)
        if (!starts_with(path, build->folder)) PUSH(arena, headers, path);
    return headers;
}

static void take_result(Build *build, const Compile *compile, ProcessResult result) {
    Job *job = build->job;
    Product object = {.files_read = headers_of(build, compile), .started = build->product.started};
    note_headers(build, object.files_read);
    if (result.succeeded) {
        if (!compile->text) fputs(result.messages, stderr); // warnings about the user's own C
        if (!compile->entry.path) return;
        object.binary = read_file(job->arena, scratch_file(build, compile, "o"), SIZE_MAX);
        if (object.binary.bytes) cache_store(&compile->entry, &object);
    } else if (!compile->text && !result.start_error) {
        report(&job->compilation->diagnostics, compile->foreign.span, "%s does not compile",
               compile->foreign.path);
        text_append(&job->problems, result.messages);
    } else if (job_is_sound(job)) {
        report_compiler_failure(job, build->plan, result);
    }
}

static size_t weight_of(const Compile *compile) {
    return compile->text ? strlen(compile->text) : SIZE_MAX;
}

// So that no core is left with a long one at the end.
static int longest_first(const void *first, const void *second) {
    size_t a = weight_of(first), b = weight_of(second);
    return a != b ? (a < b) - (a > b)
                  : strcmp(((const Compile *)first)->stem, ((const Compile *)second)->stem);
}

bool make_objects(Build *build) {
    Job *job = build->job;
    CompileList missing = {0};
    EACH (unit, build->plan->units)
        add_object(build, &missing, (Compile){.text = unit});
    EACH (source, build->plan->foreign.sources)
        add_object(build, &missing, (Compile){.foreign = source});
    if (missing.count) qsort(missing.items, (size_t)missing.count, sizeof(Compile), longest_first);

    CommandList commands = {0};
    for (int i = 0; i < missing.count && job_is_sound(job); i++)
        PUSH(job->arena, commands, command_for(build, &missing.items[i]));
    if (!job_is_sound(job)) return false;
    ProcessResult *results = process_run_all(job->arena, commands, compiler_settings(build));
    for (int i = 0; i < missing.count; i++)
        take_result(build, &missing.items[i], results[i]);
    return job_is_sound(job);
}
