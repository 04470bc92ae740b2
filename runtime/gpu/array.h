// The GPU's copies of arrays. An array has a store for each way in which it is read, since WebGL
// lets none serve in two.
#pragma once

#include "core/pack.h"
#include "core/writes.h"
#include "device/device.h"
#include "gpu/digest.h"

typedef enum { SSC_AS_VERTICES, SSC_AS_INDICES, SSC_AS_WHOLE, SSC_ROLES } SscRole;

// A buffer, or for a whole array a texture of words.
typedef struct {
    uint64_t version;
    uint64_t serial;           // 0 until it has storage
    ptrdiff_t count, capacity; // in elements
    SscGlObject *object;
    bool is_rewritten; // as the driver has been told
} SscStore;

// Where a copy lies in a store that many share. It is there while both numbers are current.
typedef struct {
    uint64_t store_serial, version;
    int32_t at;
} SscPlace;

// For an array that a pass has written. They are called through pointers, so that only programs
// with passes link them.
typedef struct {
    // Brings a store up to date, and gives false if that is to be done from the host as usual.
    bool (*upload)(SscArray *array, SscRole role, SscSite site);
    void (*paint)(SscTexture *texture, SscSite site); // from its source, which is away
} SscComputedCalls;

typedef struct SscGpuArray {
    size_t words; // of a packed element

    // An array's dirty range has several readers. Taking it makes a new version, and a reader that
    // is one version behind need look only in that range for the blocks that were written.
    uint64_t version;
    SscRange change;

    SscStore stores[SSC_ROLES];
    SscDigest digest;

    const SscComputedCalls *computed; // NULL until a pass writes it on the GPU
    struct SscResident *resident;

    SscPlace pooled;     // see pool.h
    uint64_t mix_serial; // of the last mixed batch that drew it
    bool is_written_after_draws;

    uint32_t largest; // no index in it is larger
    uint64_t largest_version;

    struct SscVertexArray *vertex_arrays; // of the draws whose first array this is
    struct SscNotes *notes;
    SscArray *source; // what it is worked out from, if it is a digest
} SscGpuArray;

static inline bool ssc_array_is_dirty(const SscArray *array) {
    if (!array->gpu) return true;
    const SscArray *source = array->gpu->source;
    return ssc_writes_are_dirty(array->writes) || (source && ssc_writes_are_dirty(source->writes));
}

static inline bool ssc_array_is_current(const SscArray *array, SscRole role) {
    const SscGpuArray *copy = array->gpu;
    return copy && copy->stores[role].version == copy->version && !ssc_array_is_dirty(array);
}

// Of a whole array's texture. See ssc/shader.h.
static inline size_t ssc_texel_words(const SscGpuArray *copy) {
    if (copy->words % 4 == 0) return 4;
    return copy->words % 2 == 0 ? 2 : 1;
}

// From here on, its writes are noted.
SscGpuArray *ssc_array_copy(SscArray *array);

// None of the rest may be called while a batch waits.

// Bounds the elements that changed since `*version`, which becomes the current one.
SscRange ssc_array_changes(SscArray *array, uint64_t *version);

// From here on, a write to one of its elements counts for no other.
void ssc_array_watch(SscArray *array, SscSite site);

// Brings one of its stores up to date.
const SscStore *ssc_array_upload(SscArray *array, SscRole role, SscSite site);

// The place of the first of `count` indices from `first` that is not below `limit`, or -1. If there
// is one, `*index` is its value.
ptrdiff_t ssc_array_find_index(SscArray *indices, ptrdiff_t first, ptrdiff_t count, uint32_t limit,
                               int32_t *index);
