// The runtime's own draws. Each fills a picture from a texture of its size, texel by
// texel. None may be made while a batch waits, and the texture must not be stale.
#pragma once

#include "device/device.h"

typedef enum {
    SSC_PASS_COPY,
    SSC_PASS_COPY_DEPTH,
    SSC_PASS_COPY_TRANSLUCENT,
    SSC_PASS_ENCODE, // as sRGB
    SSC_PASS_HALVE,
    SSC_PASS_WEIGH,
    SSC_PASS_WEIGH_BUT_LIGHT,
    SSC_PASS_UNWEIGH,
    SSC_PASS_SPREAD, // unweighs, and gives clear texels the colour of their neighbours
    SSC_PASSES,
} SscPass;

typedef struct {
    SscGlObject *programs[SSC_PASSES];
} SscPasses;

// A vertex stage whose first three vertices cover the viewport.
extern const char ssc_filling_glsl[];

// Sets the device to draw over the corner of a framebuffer, whatever the program's settings are.
void ssc_pass_aim(SscGlName framebuffer, ssc_ivec2 size, bool srgb);

void ssc_pass_to_framebuffer(SscPass pass, const SscTexture *from, SscGlName framebuffer);

// From one mipmap to the same one of another texture.
void ssc_pass_to_texture(SscPass pass, const SscTexture *from, const SscTexture *to, int level);

// Fills a mipmap from a flat copy of the one before it.
void ssc_pass_to_mipmap(const SscTexture *from, const SscTexture *to, int face, int level);
