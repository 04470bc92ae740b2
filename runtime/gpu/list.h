// The list of indices through which a mixed batch is drawn. A frame's Nth such batch is usually as
// it was in the frame before, so its list is kept, and made again only when its kinds of draw or
// their order have changed.
#pragma once

#include "gpu/mix.h"

enum { SSC_LISTS = 32 };

typedef struct {
    SscArray *signature; // of bytes
    SscGlObject *buffer;
    int32_t count;
    int32_t used_frame;
} SscList;

typedef struct {
    SscList items[SSC_LISTS];
    unsigned next;
    SscArray *scratch; // of words
} SscLists;

// How many indices a draw adds to a list.
int32_t ssc_corners_listed(const SscDraw *draw);

// The next list of this frame, made to fit a batch. Gives NULL if that needs indices that the
// program has changed since it drew them.
const SscList *ssc_list_for(SscGpu *gpu, const SscMix *mix);

// Frees the lists that were last used before this frame, and starts again with the first.
void ssc_lists_rewind(SscLists *lists, int32_t idle_since);
