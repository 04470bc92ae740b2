#include "os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

FILE *ssc_os_open(const char *path) {
    return fopen(path, "rbe");
}

size_t ssc_os_read(FILE *file, char *bytes, size_t room) {
    size_t size = fread(bytes, 1, room, file);
    while (ferror(file) && errno == EINTR) {
        clearerr(file);
        size += fread(bytes + size, 1, room - size, file);
    }
    return size;
}

int64_t ssc_os_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

int ssc_os_remove_file(const char *path) {
    return remove(path) == 0 ? 0 : errno;
}

static int make_folder(const char *path, mode_t mode) {
    return mkdir(path, mode) == 0 || errno == EEXIST ? 0 : errno;
}

int ssc_os_make_folder(const char *path) {
    return make_folder(path, 0777);
}

static int make_private_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        int error = make_folder(path, 0700);
        *slash = '/';
        if (error) return error;
    }
    return 0;
}

// The XDG Base Directory Specification gives the place, and says to ignore a relative one.
int ssc_os_save_path(const char *name, char path[SSC_OS_PATH_SIZE]) {
    const char *folder = getenv("XDG_DATA_HOME"), *within = "";
    if (!folder || folder[0] != '/') {
        folder = getenv("HOME");
        within = "/.local/share";
    }
    path[0] = '\0';
    if (!folder || !folder[0]) return ENOENT;
    int length = snprintf(path, SSC_OS_PATH_SIZE, "%s%s/%s", folder, within, name);
    return length >= SSC_OS_PATH_SIZE ? ENAMETOOLONG : make_private_folders(path);
}

// The test for an empty buffer is that of glibc's own getc_unlocked.
size_t ssc_os_read_input(char *bytes, size_t room, void (*before_waiting)(void)) {
    size_t size = 0;
    for (int byte = 0; size < room && byte != '\n'; bytes[size++] = (char)byte) {
        if (stdin->_IO_read_ptr >= stdin->_IO_read_end) before_waiting();
        if ((byte = getchar_unlocked()) == EOF) break;
    }
    return size;
}

// The C library sees to it.
void ssc_os_end_line(FILE *stream) {
    (void)stream;
}
