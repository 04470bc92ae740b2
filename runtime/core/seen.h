// The arrays, or pairs of arrays, that a walk over a value has met. It starts as {0}.
#pragma once

#include <stddef.h>

typedef struct {
    const void *first, *second;
    void *note;
} SscSeenEntry;

typedef struct {
    SscSeenEntry *entries;
    size_t count, capacity;
} SscSeen;

// The note on a pair, which starts as NULL. The pointer is good until the next call.
void **ssc_seen(SscSeen *seen, const void *first, const void *second);
