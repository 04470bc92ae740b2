// A write goes to a new file beside the old one, and takes its name only once it is on the disk.
#include "os/clock.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    size_t size;
} Bytes;

static int write_and_close(int file, Bytes text, bool is_on_disk) {
    if (file < 0) return errno;
    ssize_t written = 0;
    for (size_t at = 0; at < text.size && written >= 0; at += (size_t)written)
        written = TEMP_FAILURE_RETRY(write(file, text.bytes + at, text.size - at));
    int error = written < 0 || (is_on_disk && fsync(file) != 0) ? errno : 0;
    return close(file) != 0 && !error ? errno : error;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// `old` describes the file that is there, if there is one.
static int write_through_draft(const char *path, Bytes text, const struct stat *old) {
    char draft[PATH_MAX + 64];
    snprintf(draft, sizeof draft, "%.*s.ssc-%d-%.0f", folder_length(path), path, (int)getpid(),
             ssc_os_seconds() * 1e9);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0) return errno;
    if (old) { // as far as this user and this disk allow
        (void)!fchown(file, old->st_uid, old->st_gid);
        fchmod(file, old->st_mode & 0777);
    }
    int error = write_and_close(file, text, true);
    if (!error && rename(draft, path) != 0) error = errno;
    if (error) unlink(draft);
    return error;
}

// Signals wait, so that Ctrl-C leaves no draft behind.
static int replace_file(const char *path, Bytes text, const struct stat *old) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = write_through_draft(path, text, old);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

// A link stays a link, even if what it names is not there yet. `stat` has ruled out a loop.
static int replace_target(const char *path, Bytes text, const struct stat *old) {
    char link[PATH_MAX], target[PATH_MAX];
    ssize_t length = readlink(path, link, sizeof link);
    if (length < 0) return replace_file(path, text, old);
    int size = snprintf(target, sizeof target, "%.*s%.*s", *link == '/' ? 0 : folder_length(path),
                        path, (int)length, link);
    return size < PATH_MAX ? replace_target(target, text, old) : ENAMETOOLONG;
}

static bool is_open_as(int stream, const struct stat *file) {
    struct stat status;
    return fstat(stream, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

int ssc_os_write_file(const char *path, const char *bytes, size_t size) {
    Bytes text = {bytes, size};
    struct stat old;
    if (stat(path, &old) != 0) return errno == ENOENT ? replace_target(path, text, NULL) : errno;
    // /dev/stderr may lead to a log, and replacing that would lose all the other output.
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (is_open_as(stream, &old) && (fcntl(stream, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return fflush(stdout) != 0 ? errno : write_and_close(dup(stream), text, false);
    if (!S_ISREG(old.st_mode)) // a device or a pipe cannot be replaced
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), text, false);
    return access(path, W_OK) != 0 ? errno : replace_target(path, text, &old);
}
