#include "os/live.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

int ssc_os_take_stream(const char *variable) {
    const char *number = getenv(variable);
    int stream = number ? (int)strtol(number, NULL, 10) : -1;
    unsetenv(variable);
    return fcntl(stream, F_SETFD, FD_CLOEXEC) == 0 ? stream : -1;
}

bool ssc_os_stream_is_ready(int stream, bool wait) {
    return poll(&(struct pollfd){stream, POLLIN, 0}, 1, wait ? -1 : 0) > 0;
}

bool ssc_os_receive(int stream, void *bytes, size_t size) {
    for (size_t at = 0; at < size;) { // a signal, as from Ctrl-Z, cuts a read short
        ssize_t count = TEMP_FAILURE_RETRY(read(stream, (char *)bytes + at, size - at));
        if (count <= 0) return false;
        at += (size_t)count;
    }
    return true;
}

void ssc_os_send(int stream, const void *bytes, size_t size) {
    send(stream, bytes, size, MSG_NOSIGNAL);
}

// The loader knows a library by its name, which stays unique while the file stays open.
static void *open_library(int file) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return dlopen(path, RTLD_NOW | SSC_OWN_NAMES_FIRST);
}

void *ssc_os_load_code(SscLoadedCode *code, const char *bytes, size_t size, const char *symbol,
                       const char **problem) {
    int file = memfd_create("program", MFD_CLOEXEC);
    bool is_written = write(file, bytes, size) == (ssize_t)size;
    void *library = is_written ? open_library(file) : NULL;
    void *address = library ? dlsym(library, symbol) : NULL;
    struct dl_find_object mapping;
    if (!address || _dl_find_object(address, &mapping) != 0) {
        *problem = is_written ? dlerror() : "there is no memory for it";
        close(file);
        return NULL;
    }
    uintptr_t start = (uintptr_t)mapping.dlfo_map_start;
    *code = (SscLoadedCode){library, file, start, (uintptr_t)mapping.dlfo_map_end - start};
    return address;
}

void ssc_os_unload_code(const SscLoadedCode *code) {
    dlclose(code->library);
    close(code->file);
}
