// Textures, and the formats of their pixels.
#pragma once

#include "gpu/alpha.h"
#include "gpu/array.h"

// How a shader wants to read a texture's alpha.
typedef enum {
    SSC_AS_WEIGHTED,
    SSC_AS_PLAIN,
    SSC_AS_FRINGELESS, // plain, with colours under clear texels that a filter may mix in
    SSC_AS_STORED,
} SscForm;

// What stands in for one face of a texture in an antialiased target.
typedef struct {
    int face, count;
    uint64_t version; // of the texture, when they last held what it shows
    SscGlObject *buffer, *framebuffer;
} SscSamples;

struct SscTexture {
    SscGlName name;
    SscGlKind kind; // SSC_GL_TEXTURE or SSC_GL_CUBE
    int32_t width, height;
    SscPixelFormat format;
    SscFilter filter;
    SscWrap wrap_across, wrap_up;

    SscAlpha alpha;
    bool keeps_values;  // it is never weighed, and shaders read just what blending left
    bool is_image;      // what lies under its clear texels means nothing
    bool has_backdrop;  // it was last filled with an opaque colour
    bool is_unfiltered; // the device cannot filter its format
    bool is_attached;   // draws may have changed what its array gave it

    // What must happen before it is next read.
    uint64_t version; // counts its changes
    uint64_t mipmaps_version;
    SscArray *source; // the array that it follows, or NULL
    uint64_t source_version;
    SscSamples *painter; // samples that are newer than it, or NULL

    SscSamples *samples; // those made last
    SscTexture *views[SSC_AS_STORED];
    uint64_t shown_version; // in a view, of the texture that it shows

    SscPlace shelved; // see shelf.h
    uint64_t resized; // the count of all resizes, at its last
    SscGlObject *object;
};

static inline int ssc_texture_faces(const SscTexture *texture) {
    return texture->kind == SSC_GL_TEXTURE ? 1 : 6;
}

static inline ssc_ivec2 ssc_mipmap_size(const SscTexture *texture, int level) {
    int32_t width = texture->width >> level, height = texture->height >> level;
    return (ssc_ivec2){width ? width : 1, height ? height : 1};
}

static inline bool ssc_texture_has_floats(const SscTexture *texture) {
    SscPixelFormat format = texture->format;
    return format == SSC_R32F || format == SSC_RGBA16F || format == SSC_RGBA32F;
}

// A cube's alpha is only a number to the runtime.
static inline bool ssc_texture_has_alpha(const SscTexture *texture) {
    SscPixelFormat format = texture->format;
    return texture->kind == SSC_GL_TEXTURE && format != SSC_R8 && format != SSC_R32F &&
           format != SSC_DEPTH;
}

// Whether colours are weighed on their way in, and unweighed on their way out.
static inline bool ssc_texture_is_weighted(const SscTexture *texture) {
    return texture->alpha == SSC_WEIGHTED && !texture->keeps_values;
}

static inline bool ssc_texture_lags_source(const SscTexture *texture) {
    const SscArray *source = texture->source;
    return source && (!source->gpu || source->gpu->version != texture->source_version ||
                      ssc_array_is_dirty(source));
}

static inline bool ssc_texture_lacks_mipmaps(const SscTexture *texture) {
    return texture->filter == SSC_MIPMAP && texture->mipmaps_version != texture->version;
}

static inline bool ssc_texture_is_stale(const SscTexture *texture) {
    return texture->painter || ssc_texture_lacks_mipmaps(texture) ||
           ssc_texture_lags_source(texture);
}

// Notes a write to a texture, or to samples that stand in for it.
static inline void ssc_texture_mark(SscTexture *texture, SscSamples *samples) {
    texture->version++;
    texture->painter = samples;
    if (samples) samples->version = texture->version;
}

// Makes a texture whose pixels are not yet set.
SscTexture *ssc_texture_reserve(SscGlKind kind, int32_t width, int32_t height,
                                SscPixelFormat format, SscSite site);
void ssc_texture_check_size(SscGlKind kind, int32_t width, int32_t height, SscSite site);

// None of the rest may be called while a batch waits.

// Gives a texture another size, and blanks it.
void ssc_texture_resize(SscTexture *texture, int32_t width, int32_t height, SscSite site);

// Takes what its samples and its array have that is newer.
void ssc_texture_catch_up(SscTexture *texture, SscSite site);

// The same, and makes its mipmaps. Mesa may move the texture for that, and then loses draws to it
// until another framebuffer has been bound.
void ssc_texture_refresh(SscTexture *texture, SscSite site);
void ssc_texture_follow_source(SscTexture *texture, SscSite site);

// Binds and returns a framebuffer that holds only this face, to fill, copy or read it.
SscGlName ssc_texture_open(const SscTexture *texture, int face, int level);
void ssc_texture_close(const SscTexture *texture);

// Binds a framebuffer that is to hold one picture like this texture, and returns the slot for that.
int ssc_framebuffer_open(const SscGlObject *framebuffer, const SscTexture *like);

// Copies such a framebuffer to the one that is bound.
void ssc_framebuffer_copy(SscGlName from, const SscTexture *like);

// A new flat texture that holds a part of one picture, and that a pass can read.
SscTexture *ssc_texture_crop(const SscTexture *texture, int face, int level, SscRectangle box,
                             SscSite site);

SscSamples *ssc_samples_for(SscTexture *texture, int face, int count, SscSite site);

// Averages its painter into a texture.
void ssc_samples_resolve(SscTexture *texture);

// Fills samples from their texture, which must not be stale.
void ssc_samples_load(SscSamples *samples, SscTexture *texture, SscSite site);

// Call when a texture's size changes.
void ssc_samples_drop(SscTexture *texture);
