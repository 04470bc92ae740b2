// The draws that wait to go to GL as one.
#pragma once

#include "core/context.h"
#include "gpu/record.h"
#include "gpu/settings.h"
#include "gpu/texture.h"

// Of the records of a full batch, as attributes and in a texture.
enum { SSC_BATCH_WORDS = 1 << 18, SSC_BATCH_TEXELS = 1 << 16 };

// Each pair is for small batches and large ones. Texels have one word, or four.
typedef struct {
    SscGlObject *attributes[2], *textures[2][2];
} SscStreams;

typedef struct {
    SscArray *indices; // NULL draws vertices in order
    int32_t first, count, how;
    SscSite site;
} SscDraw;

// How a draw reads its textures.
typedef struct {
    SscProgramVariant variant; // of its program
    SscForm form;              // in which its fragment stage wants them
} SscReading;

// The plain batch. While a mixed one waits, this has no draws, but its first one's settings.
//
// Each draw has a record: the values in `varying`, in order, with no padding. A batch of one draw
// has no record, only `values`.
typedef struct {
    ptrdiff_t count;
    SscRecipe *recipe;
    SscDraw draw;
    char *values; // of the first draw
    char *block;  // that they were copied from
    uint32_t size, values_capacity;
    uint64_t steady_epoch; // in which the steady ones among them were worked out
    SscSettings settings;
    uint64_t settings_version;
    SscReading reading;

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

static inline SscForm ssc_form_for(SscForm form, const SscUse *use) {
    if (use->is_weighted) return SSC_AS_WEIGHTED;
    return form == SSC_AS_FRINGELESS && !(use->stages & SSC_IN_FRAGMENT) ? SSC_AS_PLAIN : form;
}

// The texture that GL is given for a sampler.
SscTexture *ssc_shown_texture(SscForm form, const SscUse *use, const char *values);

static inline bool ssc_same_reading(const SscReading *a, const SscReading *b) {
    return a->form == b->form && ssc_same_bits(&a->variant, &b->variant, sizeof a->variant);
}

static inline bool ssc_same_draw(const SscDraw *a, const SscDraw *b) {
    return a->indices == b->indices && a->count == b->count && a->first == b->first &&
           a->how == b->how;
}

static inline SscDrawKind ssc_draw_kind(const SscRecipe *recipe, uint64_t varying, void *values,
                                        const SscDraw *draw) {
    return (SscDrawKind){.shader = recipe->shader,
                         .varying = varying,
                         .values = values,
                         .indices = draw->indices,
                         .first = draw->first,
                         .key = ssc_draw_key(draw->count, draw->how)};
}

// The fast path skips the refresh, so it stays shut if a steady value has changed since the bind.
static inline bool ssc_may_skip_bind(const SscRecipe *recipe) {
    uint64_t epoch = recipe->shader->epoch; // 0 if it has no steady inputs
    return recipe->part_count == 1 && (epoch == ssc->epoch || epoch == 0);
}

// Closes the fast path, and counts the draws that took it.
static inline void ssc_batch_take_count(SscPending *pending) {
    pending->count = pending->capacity - ssc->batch.room;
    pending->opened = false;
    ssc->batch.open = 0;
}

// The same, and recovers the values that were bound through it.
void ssc_batch_recover_bound(SscGpu *gpu);

// Makes `gpu->bound` hold what was bound last, whichever batch waits.
void ssc_batch_close(SscGpu *gpu);

// Sends the waiting draws.
void ssc_flush(SscGpu *gpu);

// The caller sets the batch's `reading`, `steady_epoch` and settings.
void ssc_batch_start(SscPending *pending, SscRecipe *recipe, char *values, uint32_t size,
                     const SscDraw *draw);

// Adds a draw of what is bound.
SscEnd ssc_batch_add(SscGpu *gpu, const SscDraw *draw);

// Adds one that is known to differ only in its values.
SscEnd ssc_batch_join(SscPending *pending, const char *values);
void ssc_batch_send(SscGpu *gpu, SscEnd why);

// Uploads what a draw of what is bound reads, and faults if it would read out of bounds. No batch
// may be waiting.
void ssc_prepare(SscGpu *gpu, const SscDraw *draw, SscReading *reading);

// The part of that for its indices and attributes. A mixed batch may wait if it has none of those
// that have changed.
void ssc_prepare_arrays(SscGpu *gpu, const SscDraw *draw);

// The part for one texture or whole array.
void ssc_prepare_sampler(SscGpu *gpu, const SscUse *use, const char *values, SscForm form,
                         SscSite site);

// Gives the same reading, if the draw needs nothing beyond what the waiting batch's first one did.
SscEnd ssc_check_prepared(SscGpu *gpu, const SscDraw *draw, SscReading *reading);

// How many vertices a draw needs at most, or -1 if that is not known.
int64_t ssc_vertices_needed(const SscDraw *draw);

// About how many of them it shades.
int32_t ssc_vertices_shaded(const SscDraw *draw);

// Whether the GPU has a draw's indices and attributes as they are now, and they are in bounds.
bool ssc_arrays_are_current(const SscRecipe *recipe, const char *values, const SscDraw *draw);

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
void ssc_stream_texture(SscGpu *gpu, const float *records, ptrdiff_t words, size_t texel_words,
                        uint32_t unit);
