// Render targets. The screen is one too: it is drawn off screen and then copied to the window, so
// that it is the same with a window and without, and can always be read back.
#pragma once

#include "device/framebuffer.h"
#include "gpu/settings.h"
#include "gpu/texture.h"

enum { SSC_TARGET_SLOTS = SSC_DEPTH_SLOT + 1 };

typedef struct {
    SscTexture *texture;
    int face;
    SscSamples *samples; // while antialiased
} SscAttachment;

struct SscTarget {
    SscAttachment attachments[SSC_TARGET_SLOTS];
    bool given_depth; // otherwise the target makes its own
    ssc_ivec2 size;   // while it has no texture
    int samples;

    // Set when it is built, which waits for its first use after a change.
    bool built;
    uint64_t resizes;
    SscGlName drawn;         // the framebuffer that draws go to
    uint8_t slots;           // the colour slots that have a texture
    uint8_t chosen_slots;    // those of them that its framebuffer writes now
    uint8_t unblended_slots; // those that the device cannot blend into
    bool srgb, has_floats, follows_arrays;
    SscGlObject *framebuffer;

    // An embedded program's screen is a rectangle of its host's framebuffer, and has no textures.
    bool is_screen, borrowed;
    ssc_ivec2 origin;
};

SscTarget *ssc_screen_new(void);

void ssc_screen_resize(int32_t width, int32_t height);

// Copies the screen to the window.
void ssc_screen_present(void);
void ssc_screen_save(SscString path, SscSite site);
void ssc_screen_save_screenshots(SscGpu *gpu);

// Whether its first texture holds linear light, so that a shader should not encode its colours.
bool ssc_target_is_linear(const SscTarget *target);

// A scissor, in the coordinates of the target's framebuffer.
SscRectangle ssc_target_scissor(const SscTarget *target, SscRectangle scissor);

// None of the rest may be called while a batch waits.

void ssc_target_build(SscGpu *gpu, SscTarget *target, SscSite site);

// Builds the target if need be, and gives the screen the clear that starts its frame.
void ssc_target_prepare(SscGpu *gpu, SscTarget *target, SscSite site);

float ssc_target_read_depth(SscTarget *target, int32_t x, int32_t y);

// Its framebuffer must be bound.
static inline void ssc_target_choose_slots(SscTarget *target, unsigned slots) {
    if (target->chosen_slots != slots) ssc_gl_choose_slots(target->chosen_slots = (uint8_t)slots);
}

static inline bool ssc_target_holds(const SscTarget *target, const SscTexture *texture) {
    for (unsigned left = target->slots | 1U << SSC_DEPTH_SLOT; left; left &= left - 1)
        if (target->attachments[__builtin_ctz(left)].texture == texture) return true;
    return false;
}

// Whether an array that one of its textures follows has changed.
bool ssc_target_lags_arrays(const SscTarget *target);

// Brings what draws go to up to date with whatever else has written its textures.
void ssc_target_catch_up(SscTarget *target, SscSite site);

// Notes that its textures have been drawn to.
void ssc_target_mark(const SscTarget *target);
