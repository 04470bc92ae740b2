// Fonts and the layout of text, for library/text.ssc. Lengths are in the caller's units, with y
// growing downwards.
#pragma once

#include "ssc/gpu.h"

typedef struct SscFont SscFont;

SscFont *ssc_default_font(void);
SscFont *ssc_load_font(SscString folder, SscString path, SscSite site);

// The ascent, descent and line height at size 1.
ssc_vec3 ssc_font_metrics(const SscFont *font);

// Lines are wrapped to `width` if it is above 0.
ssc_vec2 ssc_measure_text(SscFont *font, SscString text, double size, double width);

// A rectangle of the target and its picture, both in pixels as (x, y, width, height).
typedef struct {
    ssc_vec4 place, source;
    SscTexture *atlas;
} SscPlacedGlyph;

typedef struct {
    SscPlacedGlyph *glyphs;
    int32_t count, capacity;
} SscPlacedText;

// Lays text out in the target's pixels, leaving out what lies beyond the viewport. `origin` is on
// the first baseline, and `align` says which part of each line is there: from 0, its start, to 1,
// its end. The result lasts until the next call.
SscPlacedText *ssc_place_text(SscFont *font, SscString text, ssc_vec2 origin, double size,
                              double width, double align, SscSite site);
