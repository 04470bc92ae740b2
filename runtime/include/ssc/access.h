// Checked access to arrays, vectors and the stack. The common path of each is in line and makes no
// call; only faults and growth leave it.
#pragma once

#include "ssc/heap.h"

SSC_INLINE bool ssc_is_away(const SscArray *array) {
    return SSC_UNLIKELY(array->writes && array->writes->away);
}

SSC_INLINE void ssc_reach(const SscArray *array, ptrdiff_t from, ptrdiff_t to, SscAccess access) {
    if (ssc_is_away(array)) array->writes->away->reach(array->writes->away, from, to, access);
}

// Brings back all that is away.
SSC_INLINE void *ssc_items(const SscArray *array) {
    ssc_reach(array, 0, PTRDIFF_MAX, SSC_TO_READ);
    return array->items;
}

#define SSC_ITEMS(T, array) ((T *)ssc_items(array))
#define SSC_ITEMS_HERE(T, array) ((T *)(array)->items) // of an array that is not away

SSC_COLD _Noreturn void ssc_fault_index(ptrdiff_t index, ptrdiff_t count, SscSite site);
SSC_COLD _Noreturn void ssc_fault_part(int32_t index, int size, SscSite site);
SSC_COLD _Noreturn void ssc_fault_stack(SscSite site);

SSC_INLINE ptrdiff_t ssc_index(const SscArray *array, int32_t i, SscSite site) {
    if ((size_t)(ptrdiff_t)i >= (size_t)array->count) ssc_fault_index(i, array->count, site);
    return i;
}

// The same for a part of a vector or a column of a matrix.
SSC_INLINE int ssc_part_index(int32_t i, int size, SscSite site) {
    if ((uint32_t)i >= (uint32_t)size) ssc_fault_part(i, size, site);
    return i;
}

SSC_INLINE void ssc_widen_dirty_range(SscWrites *writes, ptrdiff_t from, ptrdiff_t to) {
    if (from < writes->dirty_from) writes->dirty_from = from, ssc->batch.open = 0;
    if (to > writes->dirty_to) writes->dirty_to = to, ssc->batch.open = 0;
}

// Notes that element `i` is being written, so that the GPU's copy follows. Only the first write to
// a block stores anything. A call here would have every loop that writes load its arrays again.
SSC_INLINE ptrdiff_t ssc_touch(SscArray *array, ptrdiff_t i) {
    SscWrites *writes = array->writes;
    if (!writes) return i;
    ptrdiff_t shift = writes->block_shift, block = i >> shift;
    if (SSC_UNLIKELY(writes->written_in[block] != writes->now)) {
        writes->written_in[block] = writes->now;
        ssc_widen_dirty_range(writes, block << shift, (block + 1) << shift);
    }
    return i;
}

void ssc_note_writes(SscArray *array, ptrdiff_t from, ptrdiff_t to);

// The same for the elements [from, to), or for a change of the count at `from`.
SSC_INLINE void ssc_touch_range(SscArray *array, ptrdiff_t from, ptrdiff_t to) {
    if (SSC_UNLIKELY(array->writes)) ssc_note_writes(array, from, to);
}

// An inout argument that survives the growth of its array: a byte offset into the array's items,
// or with no array an address.
typedef struct {
    SscArray *array;
    uintptr_t offset;
} SscRef;

SSC_INLINE SscRef ssc_ref(SscArray *array, void *address) {
    return (SscRef){array, (uintptr_t)address - (array ? (uintptr_t)array->items : 0)};
}

// A map's entry as an SscRef's array. That is empty, so each use goes to ssc_ref_beyond.
typedef struct {
    SscArray as_array;
    SscArray *keys, *values;
    const void *key;
    ptrdiff_t index;
} SscEntry;

// `address` lies in the key's value. The ref lasts as long as `entry` and `key` do.
SscRef ssc_entry_ref(SscEntry *entry, SscArray *keys, SscArray *values, const void *key,
                     void *address);

// Finds an entry, and faults for anything else.
SSC_COLD void *ssc_ref_beyond(SscRef ref, SscSite site);

SSC_INLINE void *ssc_ref_address(SscRef ref, SscAccess access, SscSite site) {
    if (!ref.array) return (void *)ref.offset; // NOLINT(performance-no-int-to-ptr)
    size_t size = ref.array->element->size;
    if (ref.offset >= (size_t)ref.array->count * size) return ssc_ref_beyond(ref, site);
    if (ssc_is_away(ref.array)) {
        ptrdiff_t i = (ptrdiff_t)(ref.offset / size);
        ssc_reach(ref.array, i, i + 1, access);
    }
    return (char *)ref.array->items + ref.offset;
}

SSC_INLINE void *ssc_ref_read(SscRef ref, SscSite site) {
    return ssc_ref_address(ref, SSC_TO_READ, site);
}

SSC_INLINE void *ssc_ref_write(SscRef ref, SscSite site) {
    void *address = ssc_ref_address(ref, SSC_TO_CHANGE, site);
    if (ref.array && ref.array->writes)
        ssc_touch(ref.array, (ptrdiff_t)(ref.offset / ref.array->element->size));
    return address;
}

SSC_INLINE void ssc_check_stack(SscSite site) {
#ifdef __wasm__
    ssc->last_call = site; // for when the browser's own stack runs out, which cannot be foreseen
#endif
    if ((uintptr_t)__builtin_frame_address(0) < ssc->stack_limit) ssc_fault_stack(site);
}

// Makes room for `capacity` elements.
void ssc_array_reserve(SscArray *array, ptrdiff_t capacity, SscSite site);

// Replaces `removed` elements at `at` with `added` ones, copied from `items` or else zero.
void ssc_array_splice(SscArray *array, ptrdiff_t at, ptrdiff_t removed, const void *items,
                      ptrdiff_t added, SscSite site);

// Adds an element that is not yet set, and gives its address.
SSC_INLINE void *ssc_extend(SscArray *array, size_t size, SscSite site) {
    ptrdiff_t count = array->count;
    if (SSC_UNLIKELY(count == array->capacity)) ssc_array_reserve(array, count + 1, site);
    array->count = ssc_touch(array, count) + 1;
    return (char *)array->items + (size_t)count * size;
}

SSC_INLINE void ssc_push(SscArray *array, const void *item, size_t size, SscSite site) {
    ssc_copy_bits(ssc_extend(array, size, site), item, size);
}

// The same as a statement with a typed store, after which C need not read everything again.
#define SSC_PUSH(T, array, item, site)                                                             \
    do {                                                                                           \
        T ssc_item = item;                                                                         \
        *(T *)ssc_extend(array, sizeof(T), site) = ssc_item;                                       \
    } while (0)

SSC_COLD void ssc_array_give_up_last(SscArray *away);

// Moves the last element to `item`, which it returns. Zeroing its place lets the collector have it.
SSC_INLINE void *ssc_pop(SscArray *array, void *item, size_t size, SscSite site) {
    if (array->count == 0) ssc_fault(site, "cannot pop an empty array");
    if (ssc_is_away(array)) ssc_array_give_up_last(array);
    array->count = ssc_touch(array, array->count - 1);
    char *last = (char *)array->items + (size_t)array->count * size;
    ssc_copy_bits(item, last, size);
    ssc_zero_bits(last, size);
    return item;
}

SscArray *ssc_array_filled(const SscType *element, int32_t count, const void *item, SscSite site);
SscArray *ssc_array_slice(const SscArray *array, int32_t from, int32_t to, SscSite site);
void ssc_array_resize(SscArray *array, int32_t count, const void *item, SscSite site);
void ssc_array_insert(SscArray *array, int32_t at, const void *item, SscSite site);
void ssc_array_remove(SscArray *array, int32_t from, int32_t to, SscSite site);
void ssc_array_append(SscArray *array, const SscArray *more, SscSite site);
