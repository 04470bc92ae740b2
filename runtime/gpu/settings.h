// The settings that draws are made with, and the device's own, which follow only when a batch is
// sent.
#pragma once

#include "device/device.h"

typedef struct SscGpu SscGpu;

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

static inline SscBlend ssc_blend_of(const SscSettings *settings, unsigned how) {
    return how & SSC_HOW_OVERLAY ? (how & ~SSC_HOW_PICTURE) >> SSC_HOW_BLEND_SHIFT
                                 : settings->blend;
}

// Under these blends, GL takes each overlay's colours multiplied by their alpha, as a picture's
// already are. So sprites, shapes and text can share a batch.
static inline bool ssc_overlays_weigh(unsigned blend) {
    return blend == SSC_BLEND_ALPHA || blend == SSC_BLEND_ADD;
}

SscSettings ssc_default_settings(SscTarget *screen);

// Call after a target's size has changed, or its framebuffer.
void ssc_settings_target_changed(SscGpu *gpu);

// Makes GL ready to draw with the settings. Their target must be built.
void ssc_settings_apply(SscGpu *gpu, const SscSettings *settings, uint64_t version,
                        SscDemands demands);
