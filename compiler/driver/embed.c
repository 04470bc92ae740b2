// The assembler reads each file with .incbin, which is far faster than compiling it as an array.
#include "driver/embed.h"

#include <ctype.h>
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
    EmbeddedList found;
} Search;

static const char *problem_with(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) return strerror(errno);
    return S_ISREG(status.st_mode) ? NULL : "it is not a file";
}

// Returns whether the file is readable.
static bool add_file(Search *search, const char *path, Span span) {
    Job *job = search->job;
    const char *problem = problem_with(path);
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
            add_file(search, file, span);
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
    PUSH(job->arena, search->found, ((Embedded){key, true, folder.names}));
    EACH (name, folder.names) {
        const char *file = path_join(job->arena, path, name);
        if (add_file(search, file, span) && job_needs(job, "model") && may_be_model(search, name))
            add_files_of_model(search, file, span, USE_IN_FOLDER);
    }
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
        else if (add_file(&search, path, asset.span) && use != USE_NO_MODEL)
            add_files_of_model(&search, path, asset.span, use);
    }
    return search.found;
}

// Octal escapes mean the same to C and to the assembler.
static const char *escaped(Arena *arena, const char *path, const char *backslash) {
    Text text = {.arena = arena};
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (isalnum(*at) || strchr("/._- ", *at))
            text_format(&text, "%c", *at);
        else
            text_format(&text, "%s%03o", backslash, *at);
    }
    return text_string(&text);
}

// Gives the rest of its row in the table. A file that has two paths is held once.
static const char *embed_file(Arena *arena, Text *c, Table *rows, const char *path) {
    // A library's C may be compiled from another folder.
    const char *resolved = path_resolve(arena, path), *whole_path = resolved ? resolved : path;
    const char *row = table_get(rows, whole_path);
    if (row) return row;
    struct stat status = {0};
    stat(path, &status);
    text_format(c,
                "__asm__(\".pushsection .rodata; .balign 16; ssc_embedded_%d: "
                ".incbin \\\"%s\\\", 0, %jd; .byte 0; .popsection\");\n"
                "extern const unsigned char ssc_embedded_%d[];\n",
                rows->count, escaped(arena, whole_path, "\\\\"), (intmax_t)status.st_size,
                rows->count);
    row = arena_format(arena, "ssc_embedded_%d, %jd", rows->count, (intmax_t)status.st_size);
    table_set(arena, rows, whole_path, (void *)row);
    return row;
}

static const char *embed_listing(Arena *arena, StringList names) {
    Text row = {.arena = arena};
    size_t size = 0;
    text_append(&row, "(const unsigned char *)\"\"");
    EACH (name, names) {
        text_format(&row, "\n        \"%s\\0\"", escaped(arena, name, "\\"));
        size += strlen(name) + 1;
    }
    text_format(&row, ", %zu", size);
    return text_string(&row);
}

const char *embed_assets(Job *job, EmbeddedList assets) {
    Arena *arena = job->arena;
    Text c = {.arena = arena}, table = {.arena = arena};
    Table rows = {0};
    text_append(&c, "\n#line 1 \"embedded files\"\n#include <ssc/assets.h>\n");
    EACH (asset, assets)
        text_format(&table, "    {\"%s\", %s},\n", escaped(arena, asset.path, "\\"),
                    asset.is_folder ? embed_listing(arena, asset.names)
                                    : embed_file(arena, &c, &rows, asset.path));
    const char *name = job->compilation->asset_table;
    text_format(&c, "const SscEmbeddedFile %s[] = {\n%s    {0},\n};\n",
                name ? name : "ssc_embedded_files", text_string(&table));
    return text_string(&c);
}
