// How alpha is kept. A program sees only plain colours, whose red, green and blue do not depend on
// their alpha. But blending and filtering are right only for weighted colours, whose red, green and
// blue have been multiplied by it, and which can also hold light that covers nothing.
//
// Weighing loses what lies under an alpha of 0, and that may be data. So a texture holds what it
// was given until something is blended over it. Whoever reads it in another form gets a view.
#pragma once

#include "device/device.h"

// What a texture holds. A mixture of two is the later one.
typedef enum {
    SSC_OPAQUE,   // every alpha is 1, or the format has none
    SSC_CRISP,    // every texel is opaque or zero, so it is both plain and weighted
    SSC_COMPUTED, // plain colours or data, from an unblended draw
    SSC_FILLED,   // plain colours, some from the host or a clear
    SSC_LIT,      // crisp or computed, with light added, which shows even where alpha is 0
    SSC_WEIGHTED,
} SscAlpha;

// What a program's fragment stage does to its colours, after the shader has run.
enum {
    SSC_FINISH_WEIGHED_SLOTS = 0xff,
    SSC_FINISH_CLAMPS = 0x100,     // before weighing, as a target of bytes would
    SSC_FINISH_MULTIPLIES = 0x200, // turns weighted colours into factors
    SSC_FINISH_LOGS = 0x400,       // outputs what the shader prints, in their place
    SSC_FINISH_CAPTURES = 0x800,   // never runs: the program is there for its positions
};

static inline SscAlpha ssc_alpha_of_color(ssc_vec4 color) {
    if (color.w == 1) return SSC_OPAQUE;
    return color.x == 0 && color.y == 0 && color.z == 0 && color.w == 0 ? SSC_CRISP : SSC_FILLED;
}

// For pixels of four bytes, where `mask` has the bits of alpha.
SscAlpha ssc_alpha_of_pixels(const void *pixels, size_t count, uint32_t mask);

// None of the rest may be called while a batch waits.

// Call before a clear or the host writes to a texture, with what they write.
void ssc_alpha_expect_fill(SscTexture *texture, SscAlpha fill, bool is_whole, SscSite site);

// How a draw writes colours. It has no padding, so that it can be compared as bytes.
typedef struct {
    uint8_t outputs; // the colour slots
    uint8_t blend;
    bool is_picture;  // its colours are never data
    bool shows_layer; // it is unblended, and reads a texture that was drawn on a clear background
} SscWriting;

// Call before a draw. Returns the finish that it needs.
unsigned ssc_alpha_expect_draw(SscTarget *target, SscWriting writing, SscSite site);
