// The manifest makes UTF-8 the process's code page, so the narrow functions take our paths.
#include "os/file.h"
#include "os/clock.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

static bool is_folder(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

FILE *ssc_os_open(const char *path) {
    FILE *file = fopen(path, "rbN");
    if (!file && is_folder(path)) errno = EISDIR;
    return file;
}

size_t ssc_os_read(FILE *file, char *bytes, size_t room) {
    return fread(bytes, 1, room, file);
}

int64_t ssc_os_file_size(const char *path) {
    struct _stat64 status;
    return _stat64(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static int write_to_disk(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wbN");
    if (!file) return errno;
    bool is_written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && _commit(_fileno(file)) == 0;
    int error = is_written ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

// A virus scanner or an indexer may have the old file open for a moment.
static int replace(const char *path, const char *draft) {
    enum { TRIES = 10, PAUSE_MS = 20 };
    for (int i = 0; i < TRIES; i++) {
        if (MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
        if (GetLastError() == ERROR_INVALID_NAME) return EINVAL;
        Sleep(PAUSE_MS);
    }
    return EACCES;
}

// It goes to a new file beside the old one, which takes the name only once it is on the disk.
int ssc_os_write_file(const char *path, const char *bytes, size_t size) {
    if (is_folder(path)) return EISDIR;
    if (!*path) return ENOENT;
    char draft[SSC_OS_PATH_SIZE + 64];
    snprintf(draft, sizeof draft, "%s.ssc-%lu-%.0f", path, GetCurrentProcessId(),
             ssc_os_seconds() * 1e6);
    int error = write_to_disk(draft, bytes, size);
    if (!error) error = replace(path, draft);
    if (error) remove(draft);
    return error;
}

int ssc_os_remove_file(const char *path) {
    return remove(path) == 0 ? 0 : errno;
}

int ssc_os_make_folder(const char *path) {
    return _mkdir(path) == 0 || errno == EEXIST ? 0 : errno;
}

int ssc_os_save_path(const char *name, char path[SSC_OS_PATH_SIZE]) {
    const char *folder = getenv("APPDATA");
    path[0] = '\0';
    if (!folder || !folder[0]) return ENOENT;
    if (snprintf(path, SSC_OS_PATH_SIZE, "%s/%s", folder, name) >= SSC_OS_PATH_SIZE)
        return ENAMETOOLONG;
    int error = 0;
    for (char *at = path, *own = path + strlen(folder); *at && !error; at++) {
        if (*at != '/' && *at != '\\') continue;
        *at = '\0';
        if (at > own) error = ssc_os_make_folder(path);
        *at = '/';
    }
    return error;
}

// The test for an empty buffer is that of the C library's own getc.
size_t ssc_os_read_input(char *bytes, size_t room, void (*before_waiting)(void)) {
    size_t size = 0;
    for (int byte = 0; size < room && byte != '\n'; bytes[size++] = (char)byte) {
        if (stdin->_cnt <= 0) before_waiting();
        if ((byte = getchar()) == EOF) break;
    }
    return size;
}
