// The settings that draws are made with, and GL's own, which follow only when a batch is sent.
#pragma once

#include "gpu/device.h"

// A negative width stands for the whole target.
typedef struct {
    int32_t x, y, width, height;
} SscRectangle;

#define SSC_WHOLE_TARGET ((SscRectangle){0, 0, -1, -1})

// It has no padding, so that it can be compared as bytes.
typedef struct {
    SscTarget *target;
    SscRectangle viewport, scissor;
    float bias_slope, bias_steps;
    uint8_t blend, cull, compare;
    uint8_t depth_test, depth_write, color_write, wireframe, unused;
} SscSettings;

// What a batch needs of GL beyond its settings.
typedef struct {
    uint8_t overlay; // the bits of `how` above the primitive
    uint8_t outputs; // the colour slots that its shader writes
    bool sets_point_size;
    uint8_t unused;
} SscDemands;

// What GL has now. Bytes of 0xff stand for not known.
typedef struct {
    uint64_t version; // of the settings that were applied last, or 0
    SscDemands demands;
    SscRectangle viewport, scissor;
    float bias_slope, bias_steps;
    uint8_t blend, cull, compare, depth_test, depth_write, wireframe;
    uint8_t scissoring, biasing, srgb, point_size;
    uint8_t color_writes[SSC_GL_COLOR_SLOTS];
    ssc_vec4 clear_color;
} SscApplied;

static inline SscBlend ssc_blend_of(const SscSettings *settings, unsigned how) {
    return how & SSC_HOW_OVERLAY ? (how & ~SSC_HOW_PICTURE) >> SSC_HOW_BLEND_SHIFT
                                 : settings->blend;
}

SscSettings ssc_default_settings(SscTarget *screen);

// Call after a target's size has changed, or its framebuffer.
void ssc_settings_target_changed(SscGpu *gpu);

// Makes GL ready to draw with the settings. Their target must be built.
void ssc_settings_apply(SscGpu *gpu, const SscSettings *settings, uint64_t version,
                        SscDemands demands);

// Makes GL ready to clear, copy or read a framebuffer, and binds it.
void ssc_settings_apply_plain(SscGpu *gpu, GLuint framebuffer, SscRectangle scissor, bool srgb);

// After that, fills its depth, and its colours unless `color` is NULL.
void ssc_gl_clear(SscApplied *applied, const ssc_vec4 *color);

void ssc_settings_forget(SscApplied *applied);
