// Linked into pages under test, so that a value which the collector cannot see is soon lost. It
// collects before each of the first allocations, and then at growing intervals.
#include <gc.h>

enum { SLOWING = 300 };

// NOLINTBEGIN(*-reserved-identifier): the linker's names for what it wraps
void *__real_GC_malloc(size_t size);
void *__real_GC_malloc_atomic(size_t size);

static void collect_if_due(void) {
    static size_t allocations, due;
    if (allocations++ < due) return;
    due = allocations + allocations / SLOWING;
    GC_gcollect();
}

void *__wrap_GC_malloc(size_t size) {
    collect_if_due();
    return __real_GC_malloc(size);
}

void *__wrap_GC_malloc_atomic(size_t size) {
    collect_if_due();
    return __real_GC_malloc_atomic(size);
}

// A list of one, so that each cell counts.
void *__wrap_GC_malloc_many(size_t size) {
    return __wrap_GC_malloc(size);
}
// NOLINTEND(*-reserved-identifier)
