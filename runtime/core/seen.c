// A hash table with linear probing, in the collected heap.
#include "core/seen.h"

#include "core/heap.h"

static SscSeenEntry *entry_for(const SscSeen *seen, const void *first, const void *second) {
    for (size_t at = ssc_hash_step(ssc_hash_step(0, (uintptr_t)first), (uintptr_t)second);; at++) {
        SscSeenEntry *entry = &seen->entries[at & (seen->capacity - 1)];
        if (!entry->first || (entry->first == first && entry->second == second)) return entry;
    }
}

static void grow(SscSeen *seen) {
    SscSeen old = *seen;
    seen->capacity = old.capacity ? old.capacity * 2 : 4;
    seen->entries = ssc_allocate(seen->capacity * sizeof *seen->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].first)
            *entry_for(seen, old.entries[i].first, old.entries[i].second) = old.entries[i];
}

void **ssc_seen(SscSeen *seen, const void *first, const void *second) {
    if (seen->count * 2 >= seen->capacity) grow(seen);
    SscSeenEntry *entry = entry_for(seen, first, second);
    if (!entry->first) {
        *entry = (SscSeenEntry){first, second, NULL};
        seen->count++;
    }
    return &entry->note;
}
