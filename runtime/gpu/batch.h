// The draws that wait to go to GL as one.
#pragma once

#include "gpu/recipe.h"
#include "gpu/settings.h"
#include "gpu/texture.h"

// Of the records of a full batch, as attributes and in a texture.
enum { SSC_BATCH_WORDS = 1 << 18, SSC_BATCH_TEXELS = 1 << 16 };

typedef struct {
    SscGlObject *small, *large, *texture;
} SscStreams;

typedef struct {
    SscArray *indices; // NULL draws vertices in order
    int32_t first, count, how;
    SscSite site;
} SscDraw;

// Each draw has a record: the values in `varying`, in order, with no padding. A batch of one draw
// has no record, only `values`.
typedef struct {
    ptrdiff_t count;
    SscRecipe *recipe;
    SscDraw draw;
    char *values; // of the first draw
    uint32_t values_capacity;
    uint64_t steady_epoch; // in which the steady ones among them were worked out
    SscSettings settings;
    uint64_t settings_version;
    SscForm form;              // in which its fragment stage reads textures
    SscProgramVariant variant; // of its program

    uint64_t varying;
    int words; // of a record
    ptrdiff_t capacity;
    float *records;

    SscDrawKind kind;
    bool opened; // generated code may have added records that `count` lacks

    // How many draws have joined since a steady value last changed.
    uint64_t epoch;
    int calm;
} SscPending;

static inline SscForm ssc_form_for(const SscPending *pending, const SscUse *use) {
    if (use->is_weighted) return SSC_AS_WEIGHTED;
    bool is_unseen = pending->form == SSC_AS_FRINGELESS && !(use->stages & SSC_IN_FRAGMENT);
    return is_unseen ? SSC_AS_PLAIN : pending->form;
}

// Closes the fast path, and counts the draws that took it.
static inline void ssc_batch_take_count(SscPending *pending) {
    pending->count = pending->capacity - ssc->batch.room;
    pending->opened = false;
    ssc->batch.open = 0;
}

// The same, and recovers the values that were bound through it.
void ssc_batch_close(SscGpu *gpu);

// Sends the waiting draws.
void ssc_flush(SscGpu *gpu);

// Uploads what the first draw of a batch reads, and faults if it would read out of bounds. Sets
// the batch's `form` and `variant`.
void ssc_prepare(SscGpu *gpu, SscRecipe *recipe, const SscDraw *draw);

// Turns a batch of one draw of triangles into their edges, for a device that has no wireframe.
// Returns false, and does nothing, if it is of other things or an overlay.
bool ssc_outline_batch(SscGpu *gpu, SscPending *pending);

// Makes the GL calls for `count` draws.
void ssc_submit(SscGpu *gpu, const SscPending *pending, ptrdiff_t count);

// All of that but the draw itself, with any program. That writes the colour slots in `outputs`.
void ssc_bind_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count,
                    struct SscGlProgram *program, uint8_t outputs);

void ssc_draw_batch(const SscDraw *draw, ptrdiff_t count);

// Send records to be read as attributes, from the buffer that is returned, or through a texture.
const SscGlObject *ssc_stream_attributes(SscGpu *gpu, const float *records, ptrdiff_t words);
void ssc_stream_texture(SscGpu *gpu, const float *records, ptrdiff_t words, uint32_t unit);

// A value has 1 to 16 words. Copies and compares of a constant size need no call.
static inline void ssc_copy_words(void *to, const void *from, uint32_t words) {
    uint32_t at = 0;
    for (; at + 16 <= 4 * words; at += 16)
        ssc_copy_bits((char *)to + at, (const char *)from + at, 16);
    for (; at < 4 * words; at += 4)
        ssc_copy_bits((char *)to + at, (const char *)from + at, 4);
}

SSC_INLINE bool ssc_same_words(const void *a, const void *b, size_t words) {
    typedef uint64_t Pair __attribute__((may_alias, aligned(4)));
    typedef uint32_t Word __attribute__((may_alias));
    uint64_t difference =
        words % 2 ? ((const Word *)a)[words - 1] ^ ((const Word *)b)[words - 1] : 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < words / 2; i++)
        difference |= ((const Pair *)a)[i] ^ ((const Pair *)b)[i];
    return difference == 0;
}
