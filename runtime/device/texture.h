// Textures of pixels, and textures of words, through which shaders read arrays.
#pragma once

#include "device/device.h"

// GL's name for a format.
uint32_t ssc_gl_stored_format(SscPixelFormat format);

// The bytes of a pixel in C.
size_t ssc_pixel_size(SscPixelFormat format);

// Gives one mipmap of each face new storage, whose pixels are not set.
void ssc_gl_texture_allocate(const SscGlObject *texture, SscPixelFormat format, int level,
                             ssc_ivec2 size, SscSite site);

// Not for depth.
void ssc_gl_texture_write(const SscGlObject *texture, SscPixelFormat format, int face,
                          SscRectangle box, const void *pixels);

// Unless it `mixes`, GL takes the nearest texel of the nearest mipmap.
void ssc_gl_texture_set_sampling(const SscGlObject *texture, SscFilter filter, bool mixes,
                                 SscWrap across, SscWrap up);
void ssc_gl_texture_make_mipmaps(const SscGlObject *texture);

// Gives an array texture its storage.
void ssc_gl_layers_allocate(const SscGlObject *texture, SscPixelFormat format, int levels,
                            ssc_ivec2 size, int layers);

// Copies the corner of the framebuffer that is bound, which has the same format.
void ssc_gl_copy_to_layer(const SscGlObject *texture, int level, int layer, ssc_ivec2 size);

// A texture of words has 1, 2 or 4 in a texel. Counts are of words.

// Makes room for `count`, and discards what it held. With `words`, fills it.
void ssc_gl_words_replace(SscGlObject *texture, size_t texel_words, const void *words,
                          size_t count);
void ssc_gl_words_write(const SscGlObject *texture, size_t texel_words, size_t first,
                        const void *words, size_t count);

// Makes it show the first words of a buffer, on the GPU. Call again when that has changed.
void ssc_gl_words_show(SscGlObject *texture, size_t texel_words, const SscGlObject *buffer,
                       size_t count);
