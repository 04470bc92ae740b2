#include "os/process.h"
#include "os/clock.h"
#include "os/web.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

SSC_FROM_PAGE(seconds) double ssc_page_seconds(void);
SSC_FROM_PAGE(show_fault) void ssc_page_show_fault(const char *message);

// The C library's way to main, with the arguments that the page gives.
int __main_void(void); // NOLINT(*-reserved-identifier)

// Gives the exit status, unless the program goes on to its frames.
SSC_FOR_PAGE(start) int ssc_web_start(void) {
    int status = __main_void();
    fflush(NULL);
    return status;
}

SSC_FOR_PAGE(allocate) void *ssc_web_allocate(size_t size) {
    return malloc(size);
}

// The linker has set the stack's size.
void ssc_os_prepare_process(size_t stack_size) {
    (void)stack_size;
}

// With more, an address would be negative in JavaScript.
size_t ssc_os_memory_size(void) {
    return (size_t)1 << 31;
}

void ssc_os_keep_freed_memory(void) {
}

uint64_t ssc_os_random_seed(void) {
    uint64_t seed;
    return getentropy(&seed, sizeof seed) == 0 ? seed : 0;
}

void ssc_os_show_fault(const char *message) {
    ssc_page_show_fault(message);
}

double ssc_os_seconds(void) {
    return ssc_page_seconds();
}
