#include "driver/toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/objects.h"
#include "driver/page.h"

CacheEntry executable_entry(const Job *job, const BuildPlan *plan) {
    const StringList parts[] = {plan->flags, plan->program_flags, plan->link_flags, plan->units};
    StringList fields = {0};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        add_list(job->arena, &fields, parts[i]);
        PUSH(job->arena, fields, "");
    }
    EACH (source, plan->foreign.sources)
        PUSH(job->arena, fields, source.path);
    return cache_entry(job, plan->compiler, fields);
}

// --trace prints a line for each file, or for each "archive(member)".
static void note_libraries(Build *build, Bytes trace) {
    char *rest = arena_copy_text(build->job->arena, trace.bytes, trace.length);
    for (char *path; (path = strsep(&rest, "\n"));) {
        char *member = strrchr(path, '(');
        if (member && path[strlen(path) - 1] == ')') *member = '\0';
        if (*path) note_file_read(build, path);
    }
}

static void link_objects(Build *build) {
    Job *job = build->job;
    const char *binary =
        arena_format(job->arena, "%s/program%s", build->folder, job->target->executable_suffix);
    StringList command = {0};
    add_list(job->arena, &command, build->plan->compiler);
    add_list(job->arena, &command, build->plan->flags);
    ADD_WORDS(job->arena, &command, "-o", binary, "-Wl,--trace");
    add_list(job->arena, &command, build->objects);
    add_list(job->arena, &command, build->plan->link_flags);

    ProcessResult result = process_run(job->arena, command, compiler_settings(build));
    if (!result.succeeded) {
        report_compiler_failure(job, build->plan, result);
        return;
    }
    note_libraries(build, result.output);
    build->product.binary = read_file(job->arena, binary, SIZE_MAX);
    if (!build->product.binary.bytes)
        job_fail(job, "the C compiler made no program");
    else if (job->target->is_page)
        build->product.binary = make_page(job, build->product.binary, build->folder);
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
    struct stat status;
    if (build.folder && stat(build.folder, &status) == 0) {
        build.product.started = status.st_ctim;
        if (make_objects(&build)) link_objects(&build);
        nftw(build.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    } else {
        job_fail(job, "cannot make a folder in %s: %s", temporary, strerror(errno));
    }
    release_interrupts(&held);
    return build.product;
}
