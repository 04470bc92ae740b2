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
    if (error)
        ssc_fault(site, "cannot read %s: %s", ssc_describe(&ssc_type_String, &path, site).bytes,
                  strerror(error));
    *text = ssc_as_text(raw, site);
    return true;
}

bool ssc_read_line(SscString *text, SscSite site) {
    if (isatty(STDIN_FILENO)) ssc_flush_output(); // a prompt must show, even through a pipe
    SscBuffer line;
    ssc_buffer_start(&line, site);
    int byte;
    while ((byte = getchar_unlocked()) != EOF && byte != '\n')
        *ssc_buffer_extend(&line, 1) = (char)byte;
    if (ferror(stdin)) ssc_fault(site, "cannot read standard input: %s", strerror(errno));
    if (byte == EOF && line.length == 0) return false;
    if (line.length > 0 && line.bytes[line.length - 1] == '\r') line.length--;
    *text = ssc_as_text((SscBytes){line.bytes, line.length}, site);
    return true;
}

// These three return 0 or an errno.
static int write_and_close(int file, SscString text, bool is_on_disk) {
    ssize_t written = 0;
    for (ptrdiff_t at = 0; at < text.length && written >= 0; at += written)
        written = TEMP_FAILURE_RETRY(write(file, text.bytes + at, (size_t)(text.length - at)));
    int error = written < 0 || (is_on_disk && fsync(file) != 0) ? errno : 0;
    return close(file) != 0 && !error ? errno : error;
}

// `old` describes the file that is there, if there is one.
static int replace_file(const char *path, SscString text, const struct stat *old) {
    const char *slash = strrchr(path, '/');
    char draft[PATH_MAX + 64];
    snprintf(draft, sizeof draft, "%.*s.ssc-%d-%.0f", slash ? (int)(slash + 1 - path) : 0, path,
             (int)getpid(), ssc_stopwatch() * 1e9);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0) return errno;
    if (old) fchmod(file, old->st_mode & 0777);
    int error = write_and_close(file, text, true);
    if (!error && rename(draft, path) != 0) error = errno;
    if (error) unlink(draft);
    return error;
}

static int write_file(const char *path, SscString text) {
    struct stat old;
    if (stat(path, &old) != 0) return errno == ENOENT ? replace_file(path, text, NULL) : errno;
    if (!S_ISREG(old.st_mode)) { // a device or a pipe cannot be replaced
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : write_and_close(file, text, false);
    }
    char target[PATH_MAX]; // a link stays a link
    if (access(path, W_OK) != 0 || !realpath(path, target)) return errno;
    return replace_file(target, text, &old);
}

SscString ssc_write_file(SscString path, SscString text) {
    int error = is_whole_path(path) ? write_file(ssc_string_to_c(path), text) : EINVAL;
    return ssc_string_from_c(error ? strerror(error) : "");
}

// Returns 0 or an errno.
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
