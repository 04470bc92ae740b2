// Buffers of vertices or of indices, and how a vertex array reads them. Sizes are in 32-bit words.
#pragma once

#include "device/device.h"

// WebGL 1, 6.12: the most words from one vertex's attribute to the next one's.
enum { SSC_GL_STRIDE_WORDS = 255 / 4 };

typedef enum { SSC_WRITTEN_ONCE, SSC_WRITTEN_OFTEN, SSC_DRAWN_ONCE } SscBufferUse;

// Gives a buffer new storage, so that GL need not wait for draws that read the old. `words` may be
// NULL.
void ssc_gl_buffer_replace(const SscGlObject *buffer, const void *words, size_t count,
                           SscBufferUse use);
void ssc_gl_buffer_write(const SscGlObject *buffer, size_t first, const void *words, size_t count);

// These two are for buffers of vertices.
void ssc_gl_buffer_copy(const SscGlObject *from, const SscGlObject *to, size_t first, size_t count);

// Waits for the GPU.
void ssc_gl_buffer_read(const SscGlObject *buffer, size_t first, void *words, size_t count,
                        SscSite site);

// Writes the start of a buffer of vertices or a texture of words, and discards the rest, if the
// device `maps_buffers`.
void ssc_gl_buffer_refill(const SscGlObject *buffer, const void *words, size_t count, SscSite site);

typedef struct {
    int location, parts;
    bool is_int, is_per_instance;
    size_t stride, first;
} SscGlAttribute;

// These two set up the vertex array that is bound.
void ssc_gl_read_attribute(const SscGlObject *buffer, SscGlAttribute attribute);
void ssc_gl_read_indices(const SscGlObject *buffer);

// Binds a vertex array that has no attributes.
void ssc_gl_bind_no_vertices(SscDevice *device);

// Runs only the vertex stage of a program that `captures`, as for a draw, and waits for it.
void ssc_gl_capture_positions(SscDevice *device, int32_t first, int32_t count, ssc_vec4 *positions,
                              SscSite site);

// The same, into words of a buffer, without waiting.
void ssc_gl_feed_buffer(const SscGlObject *buffer, size_t first_word, size_t words, int32_t first,
                        int32_t count);

// Draws points, whose colours are added to the framebuffer's or else replace those that are less.
void ssc_gl_scatter(SscDevice *device, int32_t first, int32_t count, int32_t instances, bool adds);

// Runs the compute shader in use, which writes the buffer, if the device has `storage_words`.
void ssc_gl_dispatch(const SscGlObject *buffer, int32_t groups);
