// The heap is Boehm's collector. A pause is as long as the memory to scan, so pointer-free data is
// left out.
#include "core/heap.h"

#include "core/context.h"
#include "os/process.h"

#include <gc.h>

enum {
    LEAST_BETWEEN_COLLECTIONS = 1 << 20,
    MOST_PRESSURE = 64 << 20,
};

static void time_collection(GC_EventType event) {
    SscRuntime *runtime = ssc_runtime();
    if (!runtime) return;
    runtime->is_collecting = event != GC_EVENT_END;
    if (event == GC_EVENT_START) {
        runtime->collection_started = ssc_stopwatch();
    } else if (event == GC_EVENT_END && runtime->stats.frames > 0) {
        double milliseconds = (ssc_stopwatch() - runtime->collection_started) * 1000;
        runtime->stats.collections++;
        runtime->stats.collection_ms_max = ssc_max(runtime->stats.collection_ms_max, milliseconds);
    }
}

void ssc_heap_start_collector(void) {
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
    ssc_os_prepare_collector();
    ssc_heap_start_collector();
    GC_set_free_space_divisor(2); // the heap may grow by about what must be scanned
    GC_set_on_collection_event(time_collection);
}

static void *checked(void *memory, size_t size, SscSite site) {
    if (!memory)
        ssc_fault(site, "out of memory: %zu bytes are wanted, with %zu MB in use", size,
                  GC_get_heap_size() >> 20);
    return memory;
}

void *ssc_heap_allocate(size_t size, bool has_pointers, SscSite site) {
    return checked(has_pointers ? GC_malloc(size) : GC_malloc_atomic(size), size, site);
}

// The collector adds a byte, so that a pointer just past the end keeps a cell.
void *ssc_more_cells(size_t grains, SscSite site) {
    return checked(GC_malloc_many(grains * SSC_GRAIN - 1), grains * SSC_GRAIN, site);
}

void **ssc_weak_link(void *block) {
    void **link = ssc_heap_allocate(sizeof *link, false, NULL);
    *link = block;
    GC_general_register_disappearing_link(link,
                                          GC_base(block)); // a short array is not at the start
    return link;
}

size_t ssc_heap_collections(void) {
    return GC_get_gc_no();
}

void ssc_heap_add_pressure(size_t size) {
    SscRuntime *runtime = ssc_runtime();
    if (runtime->pressure_since != GC_get_gc_no()) runtime->pressure = 0;
    runtime->pressure_since = GC_get_gc_no();
    runtime->pressure += size;
    if (runtime->pressure > MOST_PRESSURE) GC_gcollect();
}
