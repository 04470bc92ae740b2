// Growable arrays. Every change goes through ssc_array_splice, which keeps the dirty range.
#include "core/heap.h"
#include "core/pack.h"
#include "core/types.h"
#include "core/writes.h"
#include "ssc/access.h"

#include <string.h>

static void check_count(ptrdiff_t count, SscSite site) {
    if (count < 0 || count > INT32_MAX)
        ssc_fault(site, "an array cannot have %td elements; it has from 0 to %d", count, INT32_MAX);
}

static SscArray *create(const SscType *element, ptrdiff_t count, SscSite site) {
    check_count(count, site);
    return ssc_array_create(element, count, (size_t)count * element->size, site);
}

static void write_items(SscArray *array, ptrdiff_t at, const void *items, ptrdiff_t count) {
    size_t size = (size_t)count * array->element->size;
    if (items)
        memmove(ssc_element_here(array, at), items, size);
    else
        memset(ssc_element_here(array, at), 0, size);
}

SscArray *ssc_array_new(const SscType *element, ptrdiff_t count, const void *items) {
    SscArray *array = create(element, count, NULL);
    write_items(array, 0, items, count);
    return array;
}

void ssc_array_reserve(SscArray *array, ptrdiff_t capacity, SscSite site) {
    if (capacity <= array->capacity) return;
    check_count(capacity, site);
    ptrdiff_t doubled = array->capacity < 2 ? 4 : array->capacity * 2;
    if (capacity < doubled) capacity = doubled < INT32_MAX ? doubled : INT32_MAX;
    ssc_writes_reserve(array, capacity, site);
    const SscType *element = array->element;
    size_t size = (size_t)capacity * element->size, used = (size_t)array->count * element->size;
    void *old = array->items;
    array->items = size <= SSC_SMALL_ARRAY ? ssc_take_cell(size + 1, site)
                                           : ssc_heap_allocate(size, element->has_pointers, site);
    if (used) memcpy(array->items, old, used);
    // They may lie in the array's own cell, and would keep what they point to.
    if (used && used <= SSC_SMALL_ARRAY) memset(old, 0, used);
    array->capacity = capacity;
}

void ssc_array_splice(SscArray *array, ptrdiff_t at, ptrdiff_t removed, const void *items,
                      ptrdiff_t added, SscSite site) {
    ptrdiff_t before = array->count, after = before - removed + added;
    if (at + removed == before)
        ssc_reach(array, at, before, SSC_TO_DROP);
    else
        ssc_items(array);
    ssc_array_reserve(array, after, site);
    write_items(array, at + added, ssc_element_here(array, at + removed), before - at - removed);
    write_items(array, at, items, added);
    if (after < before && array->element->has_pointers)
        write_items(array, after, NULL, before - after); // lets the collector have them
    array->count = after;
    if (removed || added) ssc_touch_range(array, at, added == removed ? at + added : after);
}

void ssc_array_give_up_last(SscArray *away) {
    ssc_reach(away, away->count - 1, away->count, SSC_TO_READ);
    ssc_reach(away, away->count - 1, away->count, SSC_TO_DROP);
}

// Gives each element from `from` on its own copy of `item`.
static void fill(SscArray *array, ptrdiff_t from, const void *item, SscSite site) {
    ptrdiff_t count = array->count - from;
    if (count > 0) write_items(array, from, item, 1);
    for (ptrdiff_t done = 1; done < count; done *= 2)
        write_items(array, from + done, ssc_element_here(array, from),
                    done < count - done ? done : count - done);
    if (!array->element->has_pointers) return;
    for (ptrdiff_t i = from; i < from + count; i++)
        ssc_copy(array->element, ssc_element_here(array, i), site);
}

SscArray *ssc_array_filled(const SscType *element, int32_t count, const void *item, SscSite site) {
    SscArray *array = create(element, count, site);
    fill(array, 0, item, site);
    return array;
}

void ssc_array_resize(SscArray *array, int32_t count, const void *item, SscSite site) {
    check_count(count, site);
    ptrdiff_t before = array->count;
    if (count <= before) {
        ssc_array_splice(array, count, before - count, NULL, 0, site);
    } else if (array->element->has_pointers) { // `item` may hold the array, so copy it first
        ssc_array_append(
            array, ssc_array_filled(array->element, (int32_t)(count - before), item, site), site);
    } else {
        ssc_array_reserve(array, count, site);
        array->count = count;
        fill(array, before, item, site);
        ssc_touch_range(array, before, count);
    }
}

static void check_range(const SscArray *array, int32_t from, int32_t to, SscSite site) {
    if (from < 0 || from > to || to > array->count)
        ssc_fault(site, "the range %d..%d is out of bounds for an array of %td element%s", from, to,
                  array->count, array->count == 1 ? "" : "s");
}

SscArray *ssc_array_slice(const SscArray *array, int32_t from, int32_t to, SscSite site) {
    check_range(array, from, to, site);
    ssc_reach(array, from, to, SSC_TO_READ);
    SscArray *slice = create(array->element, to - from, site);
    write_items(slice, 0, ssc_element_here(array, from), to - from);
    return slice;
}

void ssc_array_insert(SscArray *array, int32_t at, const void *item, SscSite site) {
    if (at < 0 || at > array->count) ssc_fault_index(at, array->count, site);
    ssc_array_splice(array, at, 0, item, 1, site);
}

void ssc_array_remove(SscArray *array, int32_t from, int32_t to, SscSite site) {
    check_range(array, from, to, site);
    ssc_array_splice(array, from, to - from, NULL, 0, site);
}

void ssc_array_append(SscArray *array, const SscArray *more, SscSite site) {
    ssc_array_reserve(array, array->count + more->count, site); // `more` may be the same array
    ssc_array_splice(array, array->count, 0, ssc_items(more), more->count, site);
}
