// The heap is Boehm's collector. A pause is as long as the memory to scan, so pointer-free data is
// left out. A program of its own also leaves out the system's libraries, where a GL driver alone
// has megabytes of variables. An embedded one shares the collector with whatever else is in the
// process, and may be unloaded before it, so it filters nothing and gives it no callbacks.
#include "core/heap.h"

#include "core/context.h"
#include "os/process.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc.h>

enum {
    LEAST_BETWEEN_COLLECTIONS = 1 << 20,
    MOST_PRESSURE = 64 << 20,
};

static int may_hold_values(const char *library, void *start, size_t size) {
    bool is_the_runtime = (uintptr_t)&ssc - (uintptr_t)start < size;
    return is_the_runtime || !ssc_os_is_system_library(library);
}

static void time_collection(GC_EventType event) {
    SscRuntime *runtime = ssc_runtime();
    if (!runtime) return;
    if (event == GC_EVENT_START) {
        runtime->collection_started = ssc_stopwatch();
    } else if (event == GC_EVENT_END && runtime->stats.frames > 0) {
        double milliseconds = (ssc_stopwatch() - runtime->collection_started) * 1000;
        runtime->stats.collections++;
        runtime->stats.collection_ms_max = ssc_max(runtime->stats.collection_ms_max, milliseconds);
    }
}

static void start_collector(void) {
    // Linux would promise more, and kill the process with no message when it is used.
    GC_set_max_heap_size(ssc_os_memory_size() / 4 * 3);
    GC_set_max_retries(1);
    GC_set_all_interior_pointers(1);
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_min_bytes_allocd(LEAST_BETWEEN_COLLECTIONS);
    GC_INIT();
    GC_expand_hp(LEAST_BETWEEN_COLLECTIONS);
}

void ssc_heap_start(void) {
    GC_register_has_static_roots_callback(may_hold_values);
    start_collector();
    GC_set_on_collection_event(time_collection);
}

const char *ssc_heap_share(void) {
    if (!GC_is_init_called()) start_collector();
    // Unloading the collector along with a library would leak the heap, and leave its signal
    // handlers.
    ssc_os_pin_collector();
    if (!GC_thread_is_registered()) return "the garbage collector was started on another thread";
    if (!GC_get_all_interior_pointers())
        return "the host has turned off the garbage collector's interior pointers";
    return NULL;
}

void *ssc_heap_allocate(size_t size, bool has_pointers, SscSite site) {
    void *memory = has_pointers ? GC_malloc(size) : GC_malloc_atomic(size);
    if (!memory)
        ssc_fault(site, "out of memory: %zu bytes are wanted, with %zu MB in use", size,
                  GC_get_heap_size() >> 20);
    return memory;
}

void *ssc_allocate(size_t size) {
    return ssc_heap_allocate(size, true, NULL);
}

void **ssc_weak_link(void *block) {
    void **link = ssc_heap_allocate(sizeof *link, false, NULL);
    *link = block;
    GC_general_register_disappearing_link(link, block);
    return link;
}

void ssc_heap_add_pressure(size_t size) {
    SscRuntime *runtime = ssc_runtime();
    if (runtime->pressure_since != GC_get_gc_no()) runtime->pressure = 0;
    runtime->pressure_since = GC_get_gc_no();
    runtime->pressure += size;
    if (runtime->pressure > MOST_PRESSURE) GC_gcollect();
}
