// Allocation. The collector hands out small cells a page at a time, and taking one is in line.
#pragma once

#include "ssc/program.h"
#include "ssc/value.h"

// Memory that is freed once unreachable. It is zeroed and scanned only if it `has_pointers`.
void *ssc_heap_allocate(size_t size, bool has_pointers, SscSite site);

// A list of zeroed cells.
void *ssc_more_cells(size_t grains, SscSite site);

// Zeroed memory, of which the collector scans all but the last word.
SSC_INLINE void *ssc_take_cell(size_t size, SscSite site) {
    size_t grains = (size + SSC_GRAIN - 1) / SSC_GRAIN;
    void **cell = ssc->free_cells[grains];
    if (SSC_UNLIKELY(!cell)) cell = ssc_more_cells(grains, site);
    ssc->free_cells[grains] = *cell;
    *cell = NULL;
    return cell;
}

// Zeroed memory that the collector scans and frees.
static inline void *ssc_allocate(size_t size) {
    return size < (size_t)SSC_GRAIN * SSC_MOST_GRAINS ? ssc_take_cell(size + 1, NULL)
                                                      : ssc_heap_allocate(size, true, NULL);
}

// So many bytes of elements lie in the array's own cell, before it.
enum { SSC_SMALL_ARRAY = 80 };

// Its elements, which take `size` bytes, are unset unless they have pointers.
SSC_INLINE SscArray *ssc_array_create(const SscType *element, ptrdiff_t count, size_t size,
                                      SscSite site) {
    size_t before = size > SSC_SMALL_ARRAY ? 0 : (size + SSC_GRAIN - 1) / SSC_GRAIN * SSC_GRAIN;
    char *cell = ssc_take_cell(before + sizeof(SscArray), site);
    SscArray *array = (SscArray *)(cell + before);
    array->count = array->capacity = count;
    array->element = element;
    array->items =
        size > SSC_SMALL_ARRAY ? ssc_heap_allocate(size, element->has_pointers, site) : cell;
    return array;
}

static inline SscArray *ssc_array_of(const SscType *element, ptrdiff_t count, size_t size,
                                     const void *items) {
    SscArray *array = ssc_array_create(element, count, size, NULL);
    ssc_copy_bits(array->items, items, size);
    return array;
}

// An empty one, with room in its own cell for a few short elements.
static inline SscArray *ssc_array_to_fill(const SscType *element, size_t element_size) {
    size_t capacity = (size_t)2 * SSC_GRAIN / element_size;
    SscArray *array = ssc_array_create(element, (ptrdiff_t)capacity, capacity * element_size, NULL);
    array->count = 0;
    return array;
}
