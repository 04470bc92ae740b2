#include "driver/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/home.h"

static FileContents read_input(void *job, Arena *arena, const char *path) {
    job_add_input(job, path);
    return read_source_file(NULL, arena, path);
}

Job *job_start(Arena *arena, const Request *request, CompileOptions options) {
    Job *job = NEW(arena, Job);
    *job = (Job){arena,
                 request,
                 find_home(arena),
                 request->target,
                 .problems = {.arena = arena},
                 .warnings = {.arena = arena}};
    options.path = request->path;
    options.literal = request->literal;
    options.profile = request->profile;
    options.as_library = request->as_library;
    options.library_folder = path_join(arena, job->home, "library");
    options.read_file = read_input;
    options.reader = job;
    options.verify = getenv("SSC_VERIFY");
    job->compilation = compile(arena, options);
    return job;
}

bool has_input(InputList inputs, const char *path) {
    EACH (input, inputs)
        if (same_text(input.path, path)) return true;
    return false;
}

void job_add_input(Job *job, const char *path) {
    if (table_add(job->arena, &job->input_paths, path, strlen(path)))
        PUSH(job->arena, job->inputs, ((InputFile){path, file_stamp(job->arena, path)}));
}

bool job_needs(const Job *job, const char *part) {
    return strings_contain(job->compilation->needs, part);
}

bool job_links(const Job *job, const char *part) {
    if (same_text(part, "core")) return true;
    if (same_text(part, "gpu")) return job->compilation->needs.count > 0;
    return job_needs(job, part);
}

bool job_fail(Job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_append(&job->problems, "ssc: error: ");
    text_vformat(&job->problems, format, arguments);
    if (job->problems.bytes[job->problems.length - 1] != '\n') text_append(&job->problems, "\n");
    va_end(arguments);
    return false;
}

bool job_is_sound(const Job *job) {
    return job->compilation->diagnostics.errors.count == 0 && job->problems.length == 0;
}

const char *job_errors(const Job *job, bool colour) {
    Text text = {.arena = job->arena};
    diagnostics_render(&job->compilation->diagnostics, colour, &text);
    text_append(&text, text_string(&job->problems));
    return text_string(&text);
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && same_text(terminal, "dumb"));
}

int job_finish(const Job *job) {
    fputs(text_string(&job->warnings), stderr);
    if (job_is_sound(job)) return EXIT_SUCCESS;
    fputs(job_errors(job, wants_colour()), stderr);
    return EXIT_FAILURE;
}
