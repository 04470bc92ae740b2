#include "driver/embed.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../runtime/assets/walk.h"
#include "base/table.h"
#include "driver/asset_use.h"
#include "driver/process.h"

typedef struct {
    Job *job;
    Table seen, listings; // by path
    Table named;          // those of them that are not only for a model
    EmbeddedList found;
} Search;

static const char *problem_with(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) return strerror(errno);
    return S_ISREG(status.st_mode) ? NULL : "it is not a file";
}

// Returns whether the file is readable.
static bool add_file(Search *search, const char *path, Span span, bool is_only_for_model) {
    Job *job = search->job;
    const char *problem = problem_with(path);
    if (!is_only_for_model) table_add(job->arena, &search->named, path, strlen(path));
    if (!table_add(job->arena, &search->seen, path, strlen(path))) return !problem;
    job_add_input(job, path);
    if (problem)
        report(&job->compilation->diagnostics, span, "cannot read %s: %s", path, problem);
    else
        PUSH(job->arena, search->found, ((Embedded){.path = path}));
    return !problem;
}

static void complain(Job *job, bool is_error, Span span, const char *message) {
    message = arena_copy_text(job->arena, message, strcspn(message, "\n"));
    const char *warning =
        arena_format(job->arena, "%s: warning: %s\n", span_describe(job->arena, span), message);
    if (is_error)
        report(&job->compilation->diagnostics, span, "%s", message);
    else if (!strstr(text_string(&job->warnings), warning))
        text_append(&job->warnings, warning);
}

// Only assimp knows what a model refers to, and ssc does not link it: a helper does.
static const ProcessResult *list_files_of_model(Search *search, const char *path) {
    Job *job = search->job;
    ProcessResult *result = table_get(&search->listings, path);
    if (result) return result;
    StringList command = {0};
    ADD_WORDS(job->arena, &command, path_join(job->arena, job->home, "ssc-model-files"), path);
    result = NEW(job->arena, ProcessResult);
    *result = process_run(job->arena, command, (StringList){0});
    if (result->start_error)
        job_fail(job, "cannot run %s: %s", command.items[0], strerror(result->start_error));
    table_set(job->arena, &search->listings, path, result);
    return result;
}

static void add_files_of_model(Search *search, const char *path, Span span, AssetUse use) {
    Job *job = search->job;
    const ProcessResult *listing = list_files_of_model(search, path);
    if (!listing->succeeded) {
        if (!listing->start_error && use != USE_IN_FOLDER)
            complain(job, use != USE_UNKNOWN, span, listing->messages);
        return;
    }
    const char *end = listing->output.bytes + listing->output.length;
    for (const char *file = listing->output.bytes; file < end;) {
        const char *problem = file + strlen(file) + 1;
        if (!*problem) {
            add_file(search, file, span, true);
        } else if (use != USE_MESH) {
            job_add_input(job, file); // so that --watch and Make see it arrive
            complain(job, use == USE_MODEL, span, problem);
        }
        file = problem + strlen(problem) + 1;
    }
}

// Starting the helper for each of a thousand images would be slow.
static bool may_be_model(Search *search, const char *name) {
    const char *dot = strrchr(path_name(name), '.');
    const ProcessResult *known = list_files_of_model(search, "--extensions");
    return dot && known->succeeded &&
           strcasestr(known->output.bytes, arena_format(search->job->arena, "*%s;", dot));
}

typedef struct {
    Job *job;
    const char *path;
    StringList names;
} Folder;

// A folder is an input too, since its stamp changes when a file comes or goes.
static void note_entry(void *state, const char *name, bool is_folder) {
    Folder *folder = state;
    Arena *arena = folder->job->arena;
    if (is_folder)
        job_add_input(folder->job, path_join(arena, folder->path, name));
    else
        PUSH(arena, folder->names, arena_copy_text(arena, name, strlen(name)));
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_folder(Search *search, const char *path, Span span) {
    Job *job = search->job;
    const char *key = path_join(job->arena, path, "");
    if (!table_add(job->arena, &search->seen, key, strlen(key))) return;
    job_add_input(job, path);
    Folder folder = {job, path, {0}};
    SscWalk walk = {.visit = note_entry, .state = &folder};
    if (!ssc_walk_folder(&walk, path)) {
        report(&job->compilation->diagnostics, span, "cannot list %s: %s", walk.path, walk.problem);
        return;
    }
    if (folder.names.count) // so that a build does not depend on the order on the disk
        qsort(folder.names.items, (size_t)folder.names.count, sizeof(char *), by_text);
    Text listing = {.arena = job->arena};
    EACH (name, folder.names) {
        text_append_bytes(&listing, name, strlen(name) + 1);
        const char *file = path_join(job->arena, path, name);
        if (add_file(search, file, span, false) && job_needs(job, "model") &&
            may_be_model(search, name))
            add_files_of_model(search, file, span, USE_IN_FOLDER);
    }
    PUSH(job->arena, search->found,
         ((Embedded){key, {text_string(&listing), listing.length}, false}));
}

const char *asset_path(Arena *arena, Asset asset) {
    return path_join(arena, asset.folder, asset.path);
}

EmbeddedList find_assets(Job *job) {
    Search search = {.job = job};
    const Program *program = job->compilation->program;
    bool loads_models = job_needs(job, "model");
    AssetUses uses = loads_models ? find_asset_uses(job->arena, program) : (AssetUses){0};
    EACH (asset, program->assets) {
        const char *path = asset_path(job->arena, asset);
        AssetUse use = loads_models ? use_of_asset(&uses, asset) : USE_NO_MODEL;
        if (asset.is_folder)
            add_folder(&search, path, asset.span);
        else if (add_file(&search, path, asset.span, use >= USE_MESH) && use != USE_NO_MODEL)
            add_files_of_model(&search, path, asset.span, use);
    }
    for (int i = 0; i < search.found.count; i++)
        search.found.items[i].is_only_for_model =
            !table_get(&search.named, search.found.items[i].path);
    return search.found;
}
