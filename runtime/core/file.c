// Text files and standard input. A write goes to a new file beside the old one, and takes its
// name only once it is on the disk.
#include "core/buffer.h"
#include "core/bytes.h"
#include "core/print.h"
#include "core/utf8.h"
#include "ssc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_whole_path(SscString path) {
    errno = EINVAL;
    return strlen(ssc_string_to_c(path)) == (size_t)path.length;
}

bool ssc_read_file(SscString path, SscString *text, SscSite site) {
    SscBytes raw = {0};
    int error = is_whole_path(path) ? ssc_read_bytes(ssc_string_to_c(path), &raw, site) : errno;
    if (error == ENOENT) return false;
    const char *problem = error ? strerror(error) : ssc_as_text(raw, text, site);
    if (problem)
        ssc_fault(site, "cannot read %s: %s", ssc_describe(&ssc_type_String, &path, site).bytes,
                  problem);
    return true;
}

// Whoever is to write the input may be waiting to see a prompt. Only a read that can block flushes,
// so that a filter stays quick; the test is that of glibc's own getc_unlocked.
static int read_byte(void) {
    if (stdin->_IO_read_ptr >= stdin->_IO_read_end) ssc_flush_output();
    return getchar_unlocked();
}

bool ssc_read_line(SscString *text, SscSite site) {
    static long lines_read; // of the process, as standard input is
    SscBuffer line;
    ssc_buffer_start(&line, site);
    int byte;
    while ((byte = read_byte()) != EOF && byte != '\n')
        *ssc_buffer_extend(&line, 1) = (char)byte;
    if (ferror(stdin)) ssc_fault(site, "cannot read standard input: %s", strerror(errno));
    if (byte == EOF && line.length == 0) return false;
    if (line.length > 0 && line.bytes[line.length - 1] == '\r') line.length--;
    lines_read++;
    if (ssc_utf8_valid_length(line.bytes, line.bytes + line.length) < line.length)
        ssc_fault(site, "cannot read standard input: line %ld is not UTF-8", lines_read);
    SscBytes plain = ssc_as_utf8((SscBytes){line.bytes, line.length}, site);
    *text = ssc_string_of(plain.bytes, plain.size, site);
    return true;
}

// From here on, an int result is 0 or an errno.
static int write_and_close(int file, SscString text, bool is_on_disk) {
    if (file < 0) return errno;
    ssize_t written = 0;
    for (ptrdiff_t at = 0; at < text.length && written >= 0; at += written)
        written = TEMP_FAILURE_RETRY(write(file, text.bytes + at, (size_t)(text.length - at)));
    int error = written < 0 || (is_on_disk && fsync(file) != 0) ? errno : 0;
    return close(file) != 0 && !error ? errno : error;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// `old` describes the file that is there, if there is one.
static int write_through_draft(const char *path, SscString text, const struct stat *old) {
    char draft[PATH_MAX + 64];
    snprintf(draft, sizeof draft, "%.*s.ssc-%d-%.0f", folder_length(path), path, (int)getpid(),
             ssc_stopwatch() * 1e9);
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
static int replace_file(const char *path, SscString text, const struct stat *old) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = write_through_draft(path, text, old);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

// A link stays a link, even if what it names is not there yet. `stat` has ruled out a loop.
static int replace_target(const char *path, SscString text, const struct stat *old) {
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

static int write_file(const char *path, SscString text) {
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

SscString ssc_write_file(SscString path, SscString text) {
    int error = is_whole_path(path) ? write_file(ssc_string_to_c(path), text) : EINVAL;
    return ssc_string_from_c(error ? strerror(error) : "");
}

static int make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        int error = mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
        *slash = '/';
        if (error) return error;
    }
    return 0;
}

// The XDG Base Directory Specification gives the place, and says to ignore a relative one.
SscString ssc_save_path(SscString name, SscSite site) {
    const char *folder = getenv("XDG_DATA_HOME"), *within = "";
    if (!folder || folder[0] != '/') {
        folder = getenv("HOME");
        within = "/.local/share";
    }
    if (!folder || !folder[0]) ssc_fault(site, "there is nowhere to save, as HOME is not set");
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s%s/%s", folder, within, ssc_string_to_c(name));
    int error = !is_whole_path(name) ? EINVAL
                : length >= PATH_MAX ? ENAMETOOLONG
                                     : make_folders(path);
    if (error) ssc_fault(site, "cannot make the folder of \"%s\": %s", path, strerror(error));
    return ssc_string_from_c(path);
}
