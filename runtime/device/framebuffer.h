// Framebuffers: what is attached to them, and how they are cleared, copied and read.
#pragma once

#include "device/device.h"

// It comes after the colour slots.
enum { SSC_DEPTH_SLOT = SSC_GL_COLOR_SLOTS };

// With no samples, it is not antialiased.
SscGlObject *ssc_gl_renderbuffer_new(SscDevice *device, void *owner, SscPixelFormat format,
                                     int samples, ssc_ivec2 size, SscSite site);

// One that has four ints in a pixel.
SscGlObject *ssc_gl_word_renderbuffer_new(SscDevice *device, void *owner, ssc_ivec2 size);

// Binds a framebuffer, with the settings that let all of the rest work on it.
void ssc_gl_open(SscDevice *device, SscGlName framebuffer, SscRectangle scissor, bool srgb);

// Attaches a renderbuffer, one picture of a texture, or with NULL nothing.
void ssc_gl_attach(int slot, const SscGlObject *picture, int face, int level);

// Chooses the colour slots that are written, which the framebuffer remembers. The first is read.
void ssc_gl_choose_slots(unsigned slots);
void ssc_gl_check_complete(SscSite site);

// Fills the depth, and the colours unless `color` is NULL.
void ssc_gl_clear(SscDevice *device, const ssc_vec4 *color);
void ssc_gl_clear_slot(int slot, const float parts[4]);
void ssc_gl_clear_words(int slot, const int32_t words[4]);

// Copies the colours or the depth in a box of another framebuffer, averaging its samples.
void ssc_gl_copy(SscDevice *device, SscGlName from, SscRectangle box, ssc_ivec2 to, bool is_depth);

// Each pixel gives four numbers, of the kind that the slot holds (OpenGL ES 3.0, 4.3.2). Depth and
// samples cannot be read.
void ssc_gl_read_bytes(SscRectangle box, uint8_t *bytes);
void ssc_gl_read_floats(SscRectangle box, ssc_vec4 *colors);
void ssc_gl_read_words(int slot, ssc_ivec2 pixel, int32_t words[4]);

// These ask about a framebuffer that the runtime did not make.
bool ssc_gl_has_samples(void);
bool ssc_gl_reads_floats(const SscDevice *device);
