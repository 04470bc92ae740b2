// The pool: one texture of words, from which joint programs fetch the vertices of small meshes.
//
// An array lies in it as *planes*. Plane N has one texel for each element, with that element's
// words from 4 N on. Arrays are added at its end, and again when they have changed. Once it is full
// it starts afresh, which leaves behind the arrays that have died.
#pragma once

#include "gpu/mix.h"

typedef struct {
    SscGlObject *texture;
    uint64_t serial;
    int32_t used, capacity; // in texels
    int32_t made_frame, used_frame;
    SscArray *unsent; // the last of the used texels
} SscPool;

// The planes in which an attribute lies.
static inline int ssc_first_plane(const SscUse *attribute) {
    return (int)attribute->input->first_word / 4;
}

static inline int ssc_plane_count(const SscUse *attribute) {
    return (int)(attribute->input->first_word % 4 + attribute->words + 3) / 4;
}

static inline int32_t ssc_plane_start(const SscArray *array, int plane) {
    return array->gpu->pooled.at + plane * (int32_t)array->gpu->stores[SSC_AS_VERTICES].count;
}

// Brings a batch's arrays into the pool. Fails if there is no room, or if that needs an array that
// the program has changed since it drew it.
SscEnd ssc_pool_arrays(SscGpu *gpu, const SscMix *mix);

// Brings in at once those of a draw's arrays that have failed so before.
void ssc_pool_early(SscPool *pool, const SscUses *attributes, const char *values);

// Frees the pool if it was last used before this frame.
void ssc_pool_release(SscPool *pool, int32_t idle_since);
