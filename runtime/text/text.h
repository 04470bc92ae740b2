// What this folder's files share: fonts, and the atlas that holds the pictures of their glyphs.
#pragma once

#include "ssc/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H

// A character after a glyph, in the font's units.
typedef struct {
    int32_t code; // 0 in an empty slot
    unsigned previous, glyph;
    int32_t kerning, advance;
} Step;

enum { REMEMBERED_STEPS = 4096 };

struct SscFont {
    FT_Face face;
    const unsigned char *bytes; // FreeType reads these for as long as the face lives
    size_t size;
    float pixel_size; // that the face is set to
    Step *steps;      // a cache, in which a new step replaces the one in its slot
    SscFont *next;
};

// Glyphs are drawn at this many offsets within a pixel, so that small text is evenly spaced.
enum { GLYPH_PHASES = 4 };

typedef struct {
    SscFont *font; // NULL in an empty slot
    uint32_t index;
    uint16_t quarters; // the size, in quarters of a pixel
    uint16_t phase;
} GlyphKey;

typedef struct {
    GlyphKey key;
    ssc_vec2 offset; // from the pen to the picture's top left
    ssc_vec4 source; // its place in the atlas
} Glyph;

typedef struct {
    SscTexture *texture;
    int side;
    int x, y, row_height; // where the next picture goes
    Glyph *glyphs;        // a hash table
    size_t count, capacity;
} Atlas;

typedef struct {
    FT_Library library;
    SscFont *fonts;
    Atlas atlas;
    SscPlacedText placed;
} Text;

Text *ssc_text(void);

// On failure, gives NULL and sets `problem`.
SscFont *ssc_font_open(const unsigned char *bytes, size_t size, const char **problem);

const Step *ssc_font_step(SscFont *font, unsigned previous_glyph, int32_t code);

// What a glyph inks, in the font's units with y growing upwards. All 0 for a blank one.
FT_BBox ssc_font_ink(const SscFont *font, unsigned glyph);

// Finds or draws a glyph. It, and the atlas's texture, hold until the next call.
const Glyph *ssc_atlas_glyph(Atlas *atlas, GlyphKey key, SscSite site);
