// Shows the collector its roots. Memory starts with the stack of roots, which compiler/wasm/roots.h
// explains, and then C's stack. Both grow down, so the first traps when it is full.
#include "os/process.h"
#include "os/web.h"

#include <emscripten.h>
#include <gc.h>
#include <stdlib.h>

enum { ROOTS_SIZE = 8 << 20 };

// The linker's marks. The stack ends where the data starts.
// NOLINTNEXTLINE(*-reserved-identifier)
extern char __global_base[], __data_end[], __start_ssc_files[], __stop_ssc_files[];

// So that there is such a section in every program.
__attribute__((section("ssc_files"))) static volatile char no_file;

__asm__(".globaltype ssc_roots, i32\n.globl ssc_roots\nssc_roots:");

// The pass for roots takes whatever can reach this function to collect.
SSC_FOR_PAGE(ssc_newest_root) __attribute__((noinline)) void *ssc_newest_root(void) {
    void *newest = NULL;
    __asm__ volatile("global.get ssc_roots\nlocal.set %0" : "=r"(newest));
    return newest;
}

SSC_FOR_PAGE(end_of_roots) void *ssc_web_end_of_roots(void) {
    return (void *)ROOTS_SIZE; // NOLINT(*-no-int-to-ptr)
}

// The program's variables come here too, but for the embedded files that lie among them.
void emscripten_scan_registers(void (*scan)(void *start, void *end)) {
    scan(ssc_newest_root(), ssc_web_end_of_roots());
    scan(__global_base, __start_ssc_files);
    scan(__stop_ssc_files, __data_end);
}

void emscripten_scan_stack(void (*scan)(void *start, void *end)) {
    scan(__builtin_frame_address(0), __global_base);
}

// The collector's heap comes from here, in pieces of this size.
int getpagesize(void) {
    return 4096;
}

void *emmalloc_memalign(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

SscStack ssc_os_thread_stack(void) {
    return (SscStack){ROOTS_SIZE, (uintptr_t)__global_base - ROOTS_SIZE};
}

void ssc_os_prepare_collector(void) {
    no_file = 0;
    GC_set_no_dls(1);
}
