// Files are the page's. Its calls give an errno, or 0.
#include "os/file.h"
#include "os/web.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// These two give bytes from malloc. Each name in a listing ends with a zero.
SSC_FROM_PAGE(read_file) int ssc_page_read_file(const char *path, char **bytes, size_t *size);
SSC_FROM_PAGE(list_folder) int ssc_page_list_folder(const char *path, char **names, size_t *size);
SSC_FROM_PAGE(write_file) int ssc_page_write_file(const char *path, const char *bytes, size_t size);
SSC_FROM_PAGE(remove_file) int ssc_page_remove_file(const char *path);
SSC_FROM_PAGE(make_folder) int ssc_page_make_folder(const char *path);

FILE *ssc_os_open(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    errno = ssc_page_read_file(path, &bytes, &size);
    FILE *file = errno ? NULL : fmemopen(NULL, size + 1, "w+");
    if (file) {
        fwrite(bytes, 1, size, file);
        rewind(file);
    }
    free(bytes);
    return file;
}

size_t ssc_os_read(FILE *file, char *bytes, size_t room) {
    return fread(bytes, 1, room, file);
}

int64_t ssc_os_file_size(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    ssc_page_read_file(path, &bytes, &size);
    free(bytes);
    return size;
}

int ssc_os_write_file(const char *path, const char *bytes, size_t size) {
    return ssc_page_write_file(path, bytes, size);
}

int ssc_os_remove_file(const char *path) {
    return ssc_page_remove_file(path);
}

int ssc_os_make_folder(const char *path) {
    return ssc_page_make_folder(path);
}

int ssc_os_list_folder(const char *path, void (*visit)(const char *name, void *state),
                       void *state) {
    char *names = NULL;
    size_t size = 0;
    int error = ssc_page_list_folder(path, &names, &size);
    for (size_t at = 0; at < size; at += strlen(names + at) + 1)
        visit(names + at, state);
    free(names);
    return error;
}

// The page knows such a path by its start.
int ssc_os_save_path(const char *name, char path[SSC_OS_PATH_SIZE]) {
    int length = snprintf(path, SSC_OS_PATH_SIZE, "/ssc-saves/%s", name);
    return length >= SSC_OS_PATH_SIZE ? ENAMETOOLONG : 0;
}

// The page shows what was printed before it waits.
size_t ssc_os_read_input(char *bytes, size_t room, void (*before_waiting)(void)) {
    before_waiting();
    size_t size = 0;
    for (int byte = 0; size < room && byte != '\n'; bytes[size++] = (char)byte)
        if ((byte = getchar()) == EOF) break;
    return size;
}

// The C library sees to it.
void ssc_os_end_line(FILE *stream) {
    (void)stream;
}
