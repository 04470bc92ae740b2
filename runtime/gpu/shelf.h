// Shelves: array textures that hold copies of textures, so that one unit serves many.
//
// A shelf's textures have one format and are sampled alike. Those with mipmaps, or that repeat,
// must also have one size. The others lie in the corner of a square layer, whatever their size. As
// in the pool, a full shelf starts afresh.
#pragma once

#include "gpu/mix.h"

enum { SSC_SHELVES = 32 };

typedef struct {
    uint64_t key, serial;
    SscGlObject *texture;
    int32_t used, capacity; // in layers
    int32_t made_frame, used_frame;
    size_t size; // in bytes
} SscShelf;

typedef struct {
    SscShelf items[SSC_SHELVES];
    size_t size;
    bool has_new_copies;
} SscShelves;

// A texture's *source* is where a joint program reads it: its shelf, or else the texture itself.
// This gives a shelf's key, or the texture's address.
uint64_t ssc_source_of(const SscTexture *texture);

static inline bool ssc_is_shelf(uint64_t source) {
    return source & 1;
}

static inline const SscTexture *ssc_source_texture(uint64_t source) {
    return (const SscTexture *)(uintptr_t)source; // NOLINT(performance-no-int-to-ptr)
}

const SscShelf *ssc_shelf_with(const SscShelves *shelves, uint64_t key);

// Copies a texture to its shelf, unless it is there. Sets `*is_afresh` if the shelf had to start
// afresh. Fails if there is no room.
bool ssc_shelve(SscGpu *gpu, SscTexture *texture, bool *is_afresh);

// Call before a vertex shader reads a shelf.
void ssc_shelves_finish_copies(struct SscGpu *gpu);

// What tells a shader where a texture is: bits of the sampler's source, the layer, and the size.
int32_t ssc_texture_word(const SscTexture *texture, int source);

// GLSL that reads a shelf with the arguments `SHELF, WORD` in place of a sampler.
extern const char ssc_shelf_glsl[];

// Frees the shelves that were last used before this frame.
void ssc_shelves_release(SscShelves *shelves, int32_t idle_since);
