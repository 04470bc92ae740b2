// Arrays that passes write on the GPU.
//
// Such an array lives in its store of vertices, and its texture of words is filled from that. A
// pass reads that buffer and writes a second one, and the two then change places.
#pragma once

#include "gpu/array.h"

// Call before a pass writes the array. Gives the second buffer, which has room for all of it.
const SscGlObject *ssc_away_prepare(SscArray *array, SscSite site);

static inline const SscGlObject *ssc_away_buffer(const SscArray *array) {
    return array->gpu->stores[SSC_AS_VERTICES].object;
}

// Call when the second buffer has these elements anew. The array is then away.
void ssc_away_commit(SscArray *array, SscRange written, SscSite site);

// Fills a texture from the array that it follows, on the GPU.
void ssc_away_paint(SscTexture *texture, SscSite site);
