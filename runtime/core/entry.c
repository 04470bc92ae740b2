// An inout argument in a map. It follows its key when a removal moves the entry.
#include "core/types.h"
#include "ssc/access.h"
#include "ssc/core.h"

#include <string.h>

enum { IS_ENTRY = -1 }; // as a capacity

SscRef ssc_entry_ref(SscEntry *entry, SscArray *keys, SscArray *values, const void *key,
                     void *address) {
    ptrdiff_t index = ((char *)address - (char *)values->items) / (ptrdiff_t)values->element->size;
    *entry = (SscEntry){.keys = keys, .values = values, .key = key, .index = index};
    entry->as_array = (SscArray){
        .items = ssc_element(values, index), .capacity = IS_ENTRY, .element = values->element};
    return ssc_ref(&entry->as_array, address);
}

static bool is_at(const SscEntry *entry, ptrdiff_t index) {
    if (index >= entry->keys->count) return false;
    const SscType *type = entry->keys->element;
    const void *key = ssc_element(entry->keys, index);
    return memcmp(key, entry->key, type->size) == 0 || ssc_same_key(type, key, entry->key);
}

static ptrdiff_t find_again(const SscEntry *entry, SscSite site) {
    for (ptrdiff_t index = 0; index < entry->keys->count; index++)
        if (is_at(entry, index)) return index;
    SscString key = ssc_describe(entry->keys->element, entry->key, site);
    ssc_fault(site, "the map has no key %.*s", (int)key.length, key.bytes);
}

void *ssc_ref_beyond(SscRef ref, SscSite site) {
    if (ref.array->capacity != IS_ENTRY)
        ssc_fault_index((ptrdiff_t)(ref.offset / ref.array->element->size), ref.array->count, site);
    SscEntry *entry = (SscEntry *)ref.array;
    if (!is_at(entry, entry->index)) entry->index = find_again(entry, site);
    entry->as_array.items = ssc_element(entry->values, ssc_touch(entry->values, entry->index));
    return (char *)entry->as_array.items + ref.offset;
}
