// A mixed batch: draws of unlike kinds that wait to go to GL as one, in their order.
//
// Its *members* are the recipes that take part. Each draw has a record, as in any batch, with its
// kind's number in front. When the batch ends, a joint program draws it all through one list of
// indices, each of which names a record and a vertex. Arrays are read from a pool, and textures
// that differ from shelves or from units of their own. Where that would not pay, the draws go as
// plain batches after all.
#pragma once

#include "gpu/batch.h"

enum {
    SSC_MIX_MEMBERS = 8,
    SSC_MIX_KINDS = 1024,
    SSC_MIX_SAMPLERS = 16, // of a member
    SSC_MIX_SOURCES = 8,   // of a sampler

    // An index is a record's first texel, and then this many bits of a vertex.
    SSC_MIX_VERTEX_BITS = 12,
    SSC_MIX_KIND_WORDS = 32,
};

// Where a sampler finds the textures that it has held. See ssc_source_of.
typedef struct {
    bool varies;
    int count;
    uint64_t keys[SSC_MIX_SOURCES];
} SscSources;

typedef struct {
    SscRecipe *recipe;
    SscReading reading;
    const char *values; // of its first draw
    const struct SscMixedKind *newest;
    uint64_t steady_epoch;
    uint64_t varying;
    int stride; // of its records, in words: whole texels
    SscSources sources[SSC_MIX_SAMPLERS];
} SscMember;

typedef struct SscMixedKind {
    SscDrawKind shared;
    SscMember *member;
    SscDraw draw;
    char *block;               // where a bind through ssc_bind has its values
    uint32_t size;             // of those
    int32_t vertices, corners; // that it shades, and that it adds to the list
} SscMixedKind;

typedef struct SscMix {
    SscMember members[SSC_MIX_MEMBERS];
    int member_count, units;
    SscMixedKind kinds[SSC_MIX_KINDS];
    int kind_count;
    SscDrawKind *buckets[1 << SSC_KIND_BUCKET_BITS];
    char *values; // the kinds' blocks
    size_t values_size;

    float *records;         // with room for the table of kinds after them
    uint16_t *sequence;     // of the draws' kinds
    ptrdiff_t count, words; // of draws and of records, once it has ended
    int longest_stride, most_corners, most_vertices;
    uint64_t serial;
    ptrdiff_t next_review; // the count at which to ask whether it has become a long run of one kind
} SscMix;

static inline bool ssc_mix_is_waiting(void) {
    return ssc->batch.buckets != NULL;
}

// What the list of a mixed batch draws: triangles, lines or points.
static inline SscPrimitive ssc_listed_primitive(int32_t how) {
    SscPrimitive primitive = how & SSC_HOW_PRIMITIVE;
    if (primitive == SSC_POINTS) return SSC_POINTS;
    return primitive < SSC_LINES ? SSC_TRIANGLES : SSC_LINES;
}

// The size for the pool or a shelf that is full, or 0 if it is to stay as it is. One that filled
// quickly grows, as it may hold little that has died. At its largest, it would only fill again.
static inline int32_t ssc_next_capacity(int32_t capacity, int32_t made_frame, int32_t least,
                                        int32_t most) {
    enum { QUICK_FRAMES = 8, SLOW_FRAMES = 256 };
    int32_t age = ssc->frame - made_frame;
    if (capacity && capacity >= most && age < SLOW_FRAMES) return 0;
    if (age < QUICK_FRAMES) capacity *= 2;
    if (capacity < least) capacity = least;
    return capacity < most ? capacity : most;
}

// Adds a draw of what is bound to the waiting batch, which becomes mixed if it is not yet.
SscEnd ssc_mix_add(SscGpu *gpu, const SscDraw *draw);

// The same at once, if generated code has just bound for it, and its kind has a ticket.
bool ssc_mix_add_bound(const SscDraw *draw);

// Makes `gpu->bound` hold what generated code bound last.
void ssc_mix_recover_bound(SscGpu *gpu);

// Takes the batch out of generated code's hands, and then forgets its draws.
void ssc_mix_end(SscMix *mix);
void ssc_mix_clear(SscMix *mix);

// Draws a batch that has ended: as one, or else in plain batches.
void ssc_mix_send(SscGpu *gpu, SscMix *mix, SscEnd why);
