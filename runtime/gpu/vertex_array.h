// Vertex array objects. Each is set up once for one set of arrays and formats, so no attribute
// leaks from one draw to the next, and changing mesh costs one call. They are kept by the draw's
// first array and die with it. Shaders that read the same arrays alike share one.
#pragma once

#include "device/draw.h"
#include "gpu/array.h"
#include "gpu/gpu.h"

// Arrays are known by their serial numbers, which do not keep them alive.
typedef struct SscVertexArray {
    struct SscVertexArray *next;
    SscGlName name;
    SscGlObject *object;
    uint64_t layout, records, indices;
    uint64_t attributes[];
} SscVertexArray;

// An array that is absent or has no storage is left disabled. Only unchosen open code can name it.
static inline uint64_t ssc_store_serial(const SscArray *array, SscRole role) {
    return array ? array->gpu->stores[role].serial : 0;
}

static inline SscArray *ssc_attribute_array(const SscPending *pending, int i) {
    return ssc_use_pointer(&pending->recipe->attributes.items[i], pending->values);
}

static inline uint64_t ssc_records_key(const SscPending *pending, const SscGlObject *stream) {
    return stream ? (uint64_t)stream->name << 32 | (uint64_t)pending->words : 0;
}

static inline SscVertexArray **ssc_vertex_arrays_for(SscGpu *gpu, const SscPending *pending) {
    const SscArray *keeper =
        pending->recipe->attributes.count ? ssc_attribute_array(pending, 0) : NULL;
    if (!keeper) keeper = pending->draw.indices;
    return keeper ? &keeper->gpu->vertex_arrays : &gpu->bare_arrays;
}

SSC_INLINE bool ssc_vertex_array_serves(const SscVertexArray *candidate, const SscPending *pending,
                                        const SscGlObject *stream) {
    if (candidate->layout != pending->recipe->attribute_layout ||
        candidate->records != ssc_records_key(pending, stream) ||
        candidate->indices != ssc_store_serial(pending->draw.indices, SSC_AS_INDICES))
        return false;
    for (int i = 0; i < pending->recipe->attributes.count; i++)
        if (candidate->attributes[i] !=
            ssc_store_serial(ssc_attribute_array(pending, i), SSC_AS_VERTICES))
            return false;
    return true;
}

// Puts the one that serves a batch first in its list, and makes it if need be.
SSC_SELDOM void ssc_vertex_array_find(SscGpu *gpu, SscVertexArray **list, const SscPending *pending,
                                      const SscGlObject *stream);

// Binds a batch's vertex array. `stream` is the buffer of its records, or NULL if none is an
// attribute.
static inline void ssc_bind_vertex_array(SscGpu *gpu, const SscPending *pending,
                                         const SscGlObject *stream) {
    SscVertexArray **list = ssc_vertex_arrays_for(gpu, pending);
    if (!*list || !ssc_vertex_array_serves(*list, pending, stream))
        ssc_vertex_array_find(gpu, list, pending, stream);
    ssc_gl_bind_vertex_array(&gpu->device, (*list)->name);
}
