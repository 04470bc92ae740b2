// The assembler reads each file with .incbin, which is far faster than compiling it as an array.
#include "driver/embed.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/table.h"
#include "driver/process.h"

typedef struct {
    Job *job;
    Table seen;
    StringList paths;
} Search;

static const char *problem_with(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) return strerror(errno);
    return S_ISREG(status.st_mode) ? NULL : "it is not a file";
}

// Returns whether the file is readable and new to the search.
static bool add_file(Search *search, const char *path, Span span) {
    Job *job = search->job;
    if (!table_add(job->arena, &search->seen, path, strlen(path))) return false;
    job_add_input(job, path);
    const char *problem = problem_with(path);
    if (problem)
        report(&job->compilation->diagnostics, span, "cannot read %s: %s", path, problem);
    else
        PUSH(job->arena, search->paths, path);
    return !problem;
}

// Only assimp knows what a model refers to, and ssc does not link it: a helper does.
static void add_files_of_model(Search *search, const char *path, Span span) {
    Job *job = search->job;
    StringList command = {0};
    ADD_WORDS(job->arena, &command, path_join(job->arena, job->home, "ssc-model-files"), path);
    ProcessResult result = process_run(job->arena, command, (StringList){0});
    if (result.start_error)
        job_fail(job, "cannot run %s: %s", command.items[0], strerror(result.start_error));
    else if (!result.succeeded)
        report(&job->compilation->diagnostics, span, "%.*s", (int)strcspn(result.messages, "\n"),
               result.messages);
    for (size_t at = 0; at < result.output.length; at += strlen(result.output.bytes + at) + 1)
        add_file(search, result.output.bytes + at, span);
}

const char *asset_path(Arena *arena, Asset asset) {
    return path_join(arena, asset.folder, asset.path);
}

StringList find_assets(Job *job) {
    Search search = {.job = job};
    EACH (asset, job->compilation->program->assets) {
        const char *path = asset_path(job->arena, asset);
        if (add_file(&search, path, asset.span) && job_needs(job, "model"))
            add_files_of_model(&search, path, asset.span);
    }
    return search.paths;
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

const char *embed_assets(Job *job, StringList paths) {
    Text c = {.arena = job->arena}, table = {.arena = job->arena};
    text_append(&c, "\n#line 1 \"embedded files\"\n#include <ssc/assets.h>\n");
    for (int i = 0; i < paths.count; i++) {
        struct stat status = {0};
        stat(paths.items[i], &status);
        // A library's C may be compiled from another folder.
        const char *whole_path = path_resolve(job->arena, paths.items[i]);
        text_format(&c,
                    "__asm__(\".pushsection .rodata; .balign 16; ssc_embedded_%d: "
                    ".incbin \\\"%s\\\", 0, %jd; .byte 0; .popsection\");\n"
                    "extern const unsigned char ssc_embedded_%d[];\n",
                    i, escaped(job->arena, whole_path ? whole_path : paths.items[i], "\\\\"),
                    (intmax_t)status.st_size, i);
        text_format(&table, "    {\"%s\", ssc_embedded_%d, %jd},\n",
                    escaped(job->arena, paths.items[i], "\\"), i, (intmax_t)status.st_size);
    }
    const char *name = job->compilation->asset_table;
    text_format(&c, "const SscEmbeddedFile %s[] = {\n%s    {0},\n};\n",
                name ? name : "ssc_embedded_files", text_string(&table));
    return text_string(&c);
}
