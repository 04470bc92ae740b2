// Each command compiles as a Job, and then does its own thing with the result.
#include "driver/commands.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver/asset_table.h"
#include "driver/home.h"
#include "driver/kit.h"
#include "driver/output.h"
#include "driver/pack.h"
#include "driver/process.h"
#include "driver/toolchain.h"
#include "explain/explain.h"
#include "ir/print.h"
#include "lsp/server.h"

// Returns only after a failure.
static void run_from_memory(Job *job, Bytes binary, char **arguments) {
    int descriptor = memfd_create("program", MFD_CLOEXEC);
    if (descriptor >= 0 && write_descriptor(descriptor, binary))
        fexecve(descriptor, arguments, environ);
    job_fail(job, "cannot start the program: %s", strerror(errno));
}

// The program takes this process's place. A cache that cannot be used only costs time.
int command_run(Arena *arena, const Request *request) {
    if (request->target->name) return run_shipped(arena, request);
    if (request->watch) return command_watch(arena, request);
    Job *job = job_start(arena, request, (CompileOptions){.split = splitting_to_run(arena)});
    BuildPlan plan;
    if (!job_is_sound(job) || !plan_executable(job, &plan)) return job_finish(job);
    plan.is_cached = true;

    char **arguments = word_vector(arena, request->program_arguments);
    CacheEntry entry = executable_entry(job, &plan);
    if (cache_find(&entry).binary.bytes) execv(entry.path, arguments);

    Product product = toolchain_build(job, &plan);
    if (job_is_sound(job)) {
        bool is_stored = cache_store(&entry, &product);
        cache_trim(arena);
        if (is_stored) execv(entry.path, arguments);
        run_from_memory(job, product.binary, arguments);
    }
    return job_finish(job);
}

static void add_assets(Job *job, BuildPlan *plan, EmbeddedList assets) {
    Arena *arena = job->arena;
    Text c = {.arena = arena}, bundle = {.arena = arena};
    text_append(&c, plan->units.items[0]);
    if (job->target->name) {
        assets = pack_assets(job, assets);
        text_format(&c, "const char *const ssc_notices = \"%s\";\n",
                    escaped_for_c(arena, kit_notices(job)));
    }
    if (assets.count) text_append(&c, write_asset_table(job, assets, &bundle));
    plan->units.items[0] = text_string(&c);
    plan->bundle = (Bytes){bundle.bytes, bundle.length};
}

int command_build(Arena *arena, const Request *request) {
    Job *job = job_start(arena, request, (CompileOptions){0});
    if (!job_is_sound(job)) return job_finish(job);
    EmbeddedList assets = find_assets(job);
    BuildPlan plan;
    if (plan_executable(job, &plan)) add_assets(job, &plan, assets);
    if (!job_is_sound(job)) return job_finish(job);

    Output executable = {request->output, toolchain_build(job, &plan).binary,
                         !job->target->is_page};
    if (job_is_sound(job)) write_results(job, (OutputList){&executable, 1, 1});
    return job_finish(job);
}

static void add_text_output(Job *job, OutputList *outputs, const char *name, const char *text) {
    const char *path = path_join(job->arena, job->request->output, name);
    PUSH(job->arena, *outputs, ((Output){path, bytes_of_string(text), false}));
}

// A library holds its assets, and has no shader files, so that several can share a folder.
static OutputList emitted_files(Job *job) {
    Arena *arena = job->arena;
    const Compilation *compilation = job->compilation;
    const char *stem = path_stem(arena, job->request->path), *c = compilation->units.items[0];
    if (compilation->asset_table)
        c = arena_format(arena, "%s%s", c, write_asset_table(job, find_assets(job), &(Text){0}));
    OutputList outputs = {0};
    add_text_output(job, &outputs, arena_format(arena, "%s.c", stem), c);
    if (compilation->header) {
        add_text_output(job, &outputs, arena_format(arena, "%s.h", stem), compilation->header);
        return outputs;
    }
    EACH (shader, compilation->shaders)
        add_text_output(job, &outputs, shader.name, shader.text);
    return outputs;
}

static void print_result(Job *job, Text *text) {
    if (!write_descriptor(STDOUT_FILENO, bytes_of_string(text_string(text))))
        job_fail(job, "cannot write the output: %s", strerror(errno));
}

typedef struct {
    const char *pass;
    Text text;
} IrListing;

static void list_ir(void *observer, Compilation *compilation, const char *pass) {
    IrListing *listing = observer;
    if (same_text(pass, listing->pass)) ir_print(compilation, &listing->text);
}

// It is shown even if a later pass fails, as that is when it is wanted most.
static int emit_ir(Arena *arena, const Request *request) {
    IrListing listing = {request->ir_after, {.arena = arena}};
    Job *job =
        job_start(arena, request, (CompileOptions){.after_pass = list_ir, .observer = &listing});
    print_result(job, &listing.text);
    return job_finish(job);
}

int command_emit(Arena *arena, const Request *request) {
    if (request->ir_after) return emit_ir(arena, request);
    Job *job = job_start(arena, request, (CompileOptions){0});
    if (!job_is_sound(job)) return job_finish(job);
    OutputList outputs = emitted_files(job);
    if (!job_is_sound(job)) return job_finish(job);
    if (make_folders(arena, request->output, 0777))
        write_results(job, outputs);
    else
        job_fail(job, "cannot make the folder %s: %s", request->output, strerror(errno));
    return job_finish(job);
}

int command_check(Arena *arena, const Request *request) {
    return job_finish(job_start(arena, request, (CompileOptions){.check_only = true}));
}

int command_explain(Arena *arena, const Request *request) {
    Job *job = job_start(arena, request, (CompileOptions){.check_only = true});
    if (!job_is_sound(job)) return job_finish(job);
    Text text = {.arena = arena};
    explain_program(job->compilation, &text);
    print_result(job, &text);
    return job_finish(job);
}

int command_lsp(Arena *arena, const Request *request) {
    (void)request;
    return lsp_serve(stdin, stdout, path_join(arena, find_home(arena), "library"));
}
