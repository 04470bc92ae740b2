#include "driver/kit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/commands.h"
#include "driver/configuration.h"
#include "driver/home.h"
#include "driver/process.h"

static const char *kit_folder(Arena *arena, const BuildTarget *target) {
    const char *kits = getenv("SSC_KITS"), *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (!data || *data != '/') data = path_join(arena, home ? home : "", ".local/share");
    if (!kits || !*kits) kits = path_join(arena, data, "ssc/kits/" SSC_VERSION);
    return path_join(arena, kits, target->name);
}

// It changes whenever ssc's own runtime is built or installed again.
static const char *kit_stamp(Arena *arena) {
    return file_stamp(arena, path_join(arena, find_home(arena), "libssc.a"));
}

const char *kit_path(const Job *job, const char *name) {
    return path_join(job->arena, kit_folder(job->arena, job->target), name);
}

const char *kit_text(Job *job, const char *name) {
    const char *path = kit_path(job, name), *text = read_file(job->arena, path, SIZE_MAX).bytes;
    if (!text) job_fail(job, "cannot read %s: %s", path, strerror(errno));
    job_add_input(job, path);
    return text ? text : "";
}

bool kit_is_ready(Job *job) {
    const char *name = job->target->name;
    const char *stamp = read_file(job->arena, kit_path(job, "stamp"), SIZE_MAX).bytes;
    if (stamp && same_text(stamp, kit_stamp(job->arena))) return true;
    return job_fail(job, "the target `%s` %s. To set it up, run:\n    ssc setup %s", name,
                    stamp ? "was set up by another build of ssc" : "is not set up yet", name);
}

const char *kit_notices(Job *job) {
    static const char *const parts[] = {"core", "gpu", "text", "sound"};
    Text notices = {.arena = job->arena};
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (job_links(job, parts[i]))
            text_append(&notices, kit_text(job, arena_format(job->arena, "%s.notice", parts[i])));
    return text_string(&notices);
}

static int run_script(Arena *arena, const char *name, const BuildTarget *target, StringList words) {
    StringList command = {0};
    ADD_WORDS(arena, &command, SSC_PYTHON, "-B",
              arena_format(arena, "%s/source/targets/%s", find_home(arena), name), target->name,
              kit_folder(arena, target));
    add_list(arena, &command, words);
    execvp(command.items[0], word_vector(arena, command));
    fprintf(stderr, "ssc: error: cannot run %s: %s\n", command.items[0], strerror(errno));
    return EXIT_FAILURE;
}

int command_setup(Arena *arena, const Request *request) {
    StringList words = {0};
    ADD_WORDS(arena, &words, request->target->compiler, kit_stamp(arena), SSC_FONT);
    return run_script(arena, "set_up.py", request->target, words);
}

int run_shipped(Arena *arena, const Request *request) {
    const char *ssc = path_resolve(arena, "/proc/self/exe");
    StringList words = {0};
    const char *flags = arena_format(arena, "%s %s", request->literal ? "-O0" : "",
                                     request->profile ? "--profile" : "");
    ADD_WORDS(arena, &words, ssc ? ssc : "ssc", flags, request->watch ? "watch" : "once");
    add_list(arena, &words, request->program_arguments);
    return run_script(arena, "run.py", request->target, words);
}
