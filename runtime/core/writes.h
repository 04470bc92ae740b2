// Which blocks of an array were written, and in which of its versions. Generated code keeps that up
// through ssc_touch.
#pragma once

#include "ssc/value.h"

typedef struct {
    ptrdiff_t from, to;
} SscRange;

// Starts the record. All counts as written in version 1, and later writes as in version 2.
void ssc_writes_start(SscArray *array);

// Makes each element a block of its own.
void ssc_writes_refine(SscArray *array, SscSite site);

// Call before the array gets this capacity.
void ssc_writes_reserve(SscArray *array, ptrdiff_t capacity, SscSite site);

// The first run of blocks in `range` that were written after version `since`, or an empty range if
// there is none. It goes on across gaps of up to `bridged` elements.
SscRange ssc_writes_next(const SscArray *array, SscRange range, uint64_t since, ptrdiff_t bridged);

// Call once the GPU's copy is current.
static inline void ssc_writes_mark_clean(SscWrites *writes) {
    writes->dirty_from = PTRDIFF_MAX;
    writes->dirty_to = 0;
}

static inline bool ssc_writes_are_dirty(const SscWrites *writes) {
    return writes->dirty_from < writes->dirty_to;
}
