// The GPU's copies of arrays. One buffer serves as vertices, as indices and as a whole array.
#pragma once

#include "core/pack.h"
#include "gpu/device.h"

typedef struct {
    ptrdiff_t from, to;
} SscRange;

typedef struct SscGpuArray {
    uint64_t serial; // 0 until the buffer has storage
    size_t words;    // of a packed element

    // An array's dirty range has several readers. Taking it makes a new version, and a reader that
    // is one version behind needs only that range.
    uint64_t version;
    SscRange change;
    uint64_t *written_in; // for each watched element, the version that last wrote it

    SscGlObject *buffer, *texture;
    uint64_t buffer_version;
    ptrdiff_t count, capacity; // of the buffer, in elements
    ptrdiff_t texture_count;   // the last count that `texture` was found able to show

    uint32_t largest; // no index in it is larger
    uint64_t largest_version;

    struct SscVertexArray *vertex_arrays; // of the draws whose first array this is
} SscGpuArray;

static inline bool ssc_array_is_current(const SscArray *array) {
    const SscGpuArray *copy = array->gpu;
    return copy && copy->buffer_version == copy->version && !ssc_array_is_dirty(array);
}

// None of the rest may be called while a batch waits.

// The elements that changed since `*version`, which becomes the current one.
SscRange ssc_array_changes(SscArray *array, uint64_t *version);

// From here on, keeps `written_in` for the elements that it has now.
void ssc_array_watch(SscArray *array, SscSite site);

// Brings the buffer up to date.
SscGpuArray *ssc_array_upload(SscArray *array, SscSite site);

// The same, for a shader that reads the whole array through `texture`.
void ssc_array_upload_whole(SscArray *array, SscSite site);

// The place of the first of `count` indices from `first` that is not below `limit`, or -1. If there
// is one, `*index` is its value.
ptrdiff_t ssc_array_find_index(SscArray *indices, ptrdiff_t first, ptrdiff_t count, uint32_t limit,
                               int32_t *index);
