#include "os/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gc.h>
#include <malloc.h>
#include <pthread.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

// Otherwise the next file to be opened would take a closed stream's place, and get its output.
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

static void enlarge_stack(size_t size) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= size) return;
    limit.rlim_cur = limit.rlim_max < size ? limit.rlim_max : size;
    setrlimit(RLIMIT_STACK, &limit);
}

void ssc_os_prepare_process(size_t stack_size) {
    occupy_closed_streams();
    enlarge_stack(stack_size);
}

SscStack ssc_os_thread_stack(void) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return (SscStack){0, UINTPTR_MAX};
    void *lowest = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return (SscStack){(uintptr_t)lowest, size};
}

size_t ssc_os_memory_size(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

void ssc_os_keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

uint64_t ssc_os_random_seed(void) {
    uint64_t seed;
    return getentropy(&seed, sizeof seed) == 0 ? seed : 0;
}

static int may_hold_values(const char *library, void *start, size_t size) {
    static char of_the_runtime;
    bool is_system = strncmp(library, "/usr/lib", 8) == 0 || strncmp(library, "/lib", 4) == 0;
    return !is_system || (uintptr_t)&of_the_runtime - (uintptr_t)start < size;
}

void ssc_os_prepare_collector(void) {
    GC_register_has_static_roots_callback(may_hold_values);
}

void ssc_os_show_fault(const char *message) {
    (void)message;
}

void ssc_os_pin_collector(void) {
    dlopen("libgc.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
