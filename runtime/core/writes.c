#include "core/writes.h"

#include "core/heap.h"
#include "ssc/access.h"

// In bytes. Larger blocks take longer to send, and smaller ones to look through.
enum { LEAST_BLOCK = 256, LARGEST_SHIFT = 8 };

static SscWrites *writes_new(ptrdiff_t capacity, ptrdiff_t shift, SscSite site) {
    size_t blocks = (size_t)(capacity >> shift) + 1;
    SscWrites *writes = ssc_heap_allocate(sizeof *writes + blocks * sizeof(uint64_t), false, site);
    *writes = (SscWrites){.dirty_to = PTRDIFF_MAX, .now = 2, .block_shift = shift};
    for (size_t block = 0; block < blocks; block++)
        writes->written_in[block] = 1;
    return writes;
}

void ssc_writes_start(SscArray *array) {
    ptrdiff_t shift = 0;
    while (array->element->size << shift < LEAST_BLOCK && shift < LARGEST_SHIFT)
        shift++;
    array->writes = writes_new(array->capacity, shift, NULL);
}

static void remake(SscArray *array, ptrdiff_t capacity, ptrdiff_t shift, SscSite site) {
    const SscWrites *old = array->writes;
    SscWrites *writes = writes_new(capacity, shift, site);
    *writes = *old;
    writes->block_shift = shift;
    for (ptrdiff_t block = 0; block <= array->capacity >> shift; block++)
        writes->written_in[block] = old->written_in[block << shift >> old->block_shift];
    array->writes = writes;
}

void ssc_writes_refine(SscArray *array, SscSite site) {
    if (array->writes->block_shift) remake(array, array->capacity, 0, site);
}

void ssc_writes_reserve(SscArray *array, ptrdiff_t capacity, SscSite site) {
    if (array->writes) remake(array, capacity, array->writes->block_shift, site);
}

void ssc_note_writes(SscArray *array, ptrdiff_t from, ptrdiff_t to) {
    if (to <= from) {
        ssc_widen_dirty_range(array->writes, from, from + 1);
        return;
    }
    SscWrites *writes = array->writes;
    uint64_t now = writes->now;
    ptrdiff_t shift = writes->block_shift, first = from >> shift, end = ((to - 1) >> shift) + 1;
    for (ptrdiff_t block = first; block < end; block++)
        writes->written_in[block] = now;
    ssc_widen_dirty_range(writes, first << shift, end << shift);
}

SscRange ssc_writes_next(const SscArray *array, SscRange range, uint64_t since, ptrdiff_t bridged) {
    if (range.from >= range.to) return (SscRange){0};
    const uint64_t *written_in = array->writes->written_in;
    ptrdiff_t shift = array->writes->block_shift, end = ((range.to - 1) >> shift) + 1;
    ptrdiff_t first = range.from >> shift, reach = (bridged >> shift) + 1;
    while (first < end && written_in[first] <= since)
        first++;
    if (first == end) return (SscRange){0};
    ptrdiff_t last = first;
    for (ptrdiff_t block = first + 1; block < end && block - last <= reach; block++)
        if (written_in[block] > since) last = block;
    if (first << shift > range.from) range.from = first << shift;
    if (last + 1 < end) range.to = (last + 1) << shift;
    return range;
}
