#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/depfile.h"
#include "driver/file_kind.h"
#include "driver/process.h"

typedef struct {
    const char *place;
    char *hidden; // NULL if there is nothing to rename
} Draft;

static mode_t permissions(const Output *output) {
    mode_t mask = umask(0);
    umask(mask);
    return (output->is_executable ? 0777 : 0666) & ~mask;
}

// A device or a pipe, which is written in place.
static bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool write_and_close(int descriptor, Bytes contents) {
    if (descriptor < 0) return false;
    bool written = write_descriptor(descriptor, contents);
    return close(descriptor) == 0 && written;
}

static int open_draft(Arena *arena, const Output *output, Draft *draft) {
    const char *linked = path_resolve(arena, output->path);
    draft->place = linked ? linked : output->path;
    char *hidden =
        arena_format(arena, "%s/" DRAFT_PREFIX "XXXXXX", path_folder(arena, draft->place));
    int descriptor = mkostemp(hidden, O_CLOEXEC);
    if (descriptor < 0) return -1;
    draft->hidden = hidden;
    fchmod(descriptor, permissions(output)); // some file systems have no permissions to set
    return descriptor;
}

// An edit leaves most shaders as they were, and replacing a file costs far more than reading it.
// Its time still moves on, for build systems.
static bool is_already_there(Arena *arena, const Output *output) {
    Bytes new = output->contents;
    if (output->is_executable) return false;
    Bytes old = read_file(arena, output->path, new.length);
    return old.bytes && old.length == new.length &&memcmp(old.bytes, new.bytes, new.length) == 0 &&
           utimensat(AT_FDCWD, output->path, NULL, 0) == 0;
}

static bool write_draft(Arena *arena, const Output *output, Draft *draft) {
    return is_already_there(arena, output) ||
           write_and_close(open_draft(arena, output, draft), output->contents);
}

static const char *write_and_rename(Arena *arena, OutputList outputs, Draft *drafts) {
    for (int i = 0; i < outputs.count; i++)
        if (!write_draft(arena, &outputs.items[i], &drafts[i])) return outputs.items[i].path;
    for (int i = 0; i < outputs.count; i++) {
        if (drafts[i].hidden && rename(drafts[i].hidden, drafts[i].place) != 0)
            return outputs.items[i].path;
        drafts[i].hidden = NULL;
    }
    return NULL;
}

static const char *write_files(Arena *arena, OutputList outputs) {
    Draft *drafts = NEW_ARRAY(arena, Draft, outputs.count);
    sigset_t held = hold_interrupts();
    sighandler_t at_size_limit = signal(SIGXFSZ, SIG_IGN);
    const char *failed = write_and_rename(arena, outputs, drafts);
    int reason = errno;
    for (int i = 0; i < outputs.count; i++)
        if (drafts[i].hidden) unlink(drafts[i].hidden);
    signal(SIGXFSZ, at_size_limit);
    release_interrupts(&held);
    errno = reason;
    return failed;
}

// A pipe may wait for ever, or end ssc, so streams go first: Ctrl-C still works, and there are no
// drafts yet to leave behind.
const char *write_whole(Arena *arena, OutputList outputs) {
    OutputList files = {0};
    EACH (output, outputs) {
        if (!is_stream(output.path))
            PUSH(arena, files, output);
        else if (!write_and_close(open(output.path, O_WRONLY | O_CLOEXEC), output.contents))
            return output.path;
    }
    return write_files(arena, files);
}

static bool is_input(const Job *job, const char *path) {
    const char *stamp = file_stamp(job->arena, path);
    EACH (input, job->inputs)
        if (stamps_of_same_file(input.stamp, stamp)) return true;
    return false;
}

// Enough of a file to tell its kind, however large it is.
static Bytes read_start(Arena *arena, const char *path) {
    enum { LONGEST = 4 << 20 };
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) return (Bytes){0};
    size_t length = status.st_size < LONGEST ? (size_t)status.st_size : LONGEST;
    char *bytes = arena_allocate(arena, length + 1);
    length = fread(bytes, 1, length, file);
    bool failed = ferror(file);
    fclose(file);
    return failed ? (Bytes){0} : (Bytes){bytes, length};
}

static bool may_replace(Job *job, const Output *output) {
    const char *existing = path_resolve(job->arena, output->path);
    if (existing && is_input(job, existing))
        return job_fail(job, "will not overwrite %s, which is a source file", output->path);
    if (!existing || is_stream(existing)) return true;
    Bytes old = read_start(job->arena, existing);
    if (!old.bytes)
        return job_fail(job, "will not overwrite %s: %s", output->path, strerror(errno));
    FileKind kind = file_kind(output->contents);
    if (old.length == 0 || file_kind(old) == kind) return true;
    return job_fail(job, "will not overwrite %s, which is not %s", output->path,
                    file_kind_name(kind));
}

// Neither need be there yet.
static bool is_same_place(Arena *arena, const char *first, const char *second) {
    return same_file(first, second) ||
           (same_text(path_name(first), path_name(second)) &&
            same_file(path_folder(arena, first), path_folder(arena, second)));
}

static bool add_depfile(Job *job, OutputList *outputs, const char *path) {
    EACH (output, *outputs)
        if (!is_stream(path) && is_same_place(job->arena, output.path, path))
            return job_fail(job, "the depfile would overwrite the output %s", output.path);
    const char *rule = depfile_format(job->arena, outputs->items[0].path, job->inputs);
    PUSH(job->arena, *outputs, ((Output){path, bytes_of_string(rule), false}));
    return true;
}

bool write_results(Job *job, OutputList outputs) {
    if (job->request->depfile && !add_depfile(job, &outputs, job->request->depfile)) return false;
    EACH (output, outputs)
        if (!may_replace(job, &output)) return false;
    const char *failed = write_whole(job->arena, outputs);
    return !failed || job_fail(job, "cannot write %s: %s", failed, strerror(errno));
}
