// Breaks text into lines and places its glyphs, left to right, with the font's pair kerning.
//
// Widths come from the font's own units, not from pixels, so they are proportional to the size,
// and measuring needs no GPU.
#include "core/utf8.h"
#include "ssc/math.h"
#include "text/accents.h"
#include "text/text.h"

#include <math.h>

// Larger text is magnified from glyphs of this size.
static const double LARGEST_GLYPH = 512;
// Text from this size up starts each glyph on a whole pixel, which saves room in the atlas.
static const float SNAPPED_SIZE = 48;
enum { TAB_SPACES = 4, ACCENT_GAPS_IN_EM = 20 };

typedef struct {
    SscFont *font;
    double scale; // from the font's units
    const char *at;
    double x, glyph_x;   // after the last character, and at its start
    unsigned glyph;      // of the last character
    bool inked;          // whether that is to be drawn
    const char *accents; // those from here up to `at` go on it
} Pen;

typedef struct {
    const char *start, *end;
    const char *next; // NULL after the last line
    double width;
} Line;

static Pen pen_at(SscFont *font, double size, const char *at) {
    return (Pen){.font = font, .scale = size / font->face->units_per_EM, .at = at};
}

// Control characters, and the common ones that Unicode calls default ignorable: the soft hyphen,
// joiners, marks of direction, variation selectors and tags.
static bool is_invisible(int32_t code) {
    static const int32_t ranges[][2] = {{0x7F, 0x9F},     {0xAD, 0xAD},      {0x200B, 0x200F},
                                        {0x202A, 0x202E}, {0x2060, 0x206F},  {0xFE00, 0xFE0F},
                                        {0xFEFF, 0xFEFF}, {0xE0000, 0xE0FFF}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1]) return true;
    return false;
}

// Accents start at U+0300, whose first byte is this.
static bool may_be_accent(const char *at, const char *end) {
    return at < end && (unsigned char)*at >= 0xCC;
}

// Passes a letter's accents. Gives the ready-made letter for as many as the font has one for.
SSC_SELDOM static int32_t take_accents(Pen *pen, int32_t letter, const char *end) {
    int32_t whole = letter;
    for (const char *at = pen->at; whole && may_be_accent(at, end);) {
        whole = ssc_ready_made(whole, ssc_utf8_decode(&at, end));
        if (!whole || !ssc_font_step(pen->font, 0, whole)->glyph) continue;
        letter = whole;
        pen->accents = pen->at = at;
    }
    for (const char *at = pen->at; may_be_accent(at, end); pen->at = at) {
        int32_t code = ssc_utf8_decode(&at, end);
        if (!ssc_accent_side(code) || !ssc_font_step(pen->font, 0, code)->glyph) break;
    }
    return letter;
}

SSC_INLINE void advance(Pen *pen, const char *end) {
    int32_t code = (unsigned char)*pen->at < 0x80 ? *pen->at++ : ssc_utf8_decode(&pen->at, end);
    pen->inked = code > ' ' && (code < 0x7F || !is_invisible(code));
    if (!pen->inked && code != ' ' && code != '\t') return;
    pen->accents = pen->at;
    if (pen->inked && may_be_accent(pen->at, end)) code = take_accents(pen, code, end);
    const Step *step = ssc_font_step(pen->font, pen->glyph, pen->inked ? code : ' ');
    double width = step->advance * pen->scale, tab = TAB_SPACES * width;
    pen->glyph = step->glyph;
    pen->glyph_x = pen->x + step->kerning * pen->scale;
    pen->x =
        code == '\t' && tab > 0 ? (floor(pen->x / tab + 1e-6) + 1) * tab : pen->glyph_x + width;
}

// A line that is too wide ends at its last space or, if it is one word, before what overflows.
static Line next_line(Pen pen, const char *end, double width) {
    Line line = {.start = pen.at}, at_space = {0};
    while (pen.at < end && *pen.at != '\n') {
        Pen before = pen;
        advance(&pen, end);
        if (*before.at == ' ' && before.inked)
            at_space = (Line){line.start, before.at, 0, before.x};
        if (*before.at == ' ' && at_space.start) at_space.next = pen.at;
        // The slack lets text fit the width that measuring it gave as a 32-bit float.
        if (width > 0 && pen.inked && pen.x > width * (1 + 1e-6) && before.at > line.start)
            return at_space.start ? at_space : (Line){line.start, before.at, before.at, before.x};
    }
    return (Line){line.start, pen.at, pen.at < end ? pen.at + 1 : NULL, pen.x};
}

// The next line where its width does not matter.
static Line unmeasured_line(const char *at, const char *end) {
    const char *newline = memchr(at, '\n', end - at);
    return (Line){at, newline ? newline : end, newline ? newline + 1 : NULL, 0};
}

ssc_vec2 ssc_measure_text(SscFont *font, SscString text, double size, double width) {
    double widest = 0, height = 0;
    for (const char *at = size > 0 ? text.bytes : NULL; at;) {
        Line line = next_line(pen_at(font, size, at), text.bytes + text.length, width);
        widest = fmax(widest, line.width);
        height += size * ssc_font_metrics(font).z;
        at = line.next;
    }
    return (ssc_vec2){(float)widest, (float)height};
}

static void add_placed(SscPlacedText *placed, SscPlacedGlyph glyph) {
    if (placed->count == placed->capacity) {
        placed->capacity = 2 * placed->capacity + 64;
        SscPlacedGlyph *glyphs = ssc_allocate(placed->capacity * sizeof glyph);
        if (placed->count > 0) memcpy(glyphs, placed->glyphs, placed->count * sizeof glyph);
        placed->glyphs = glyphs;
    }
    placed->glyphs[placed->count++] = glyph;
}

typedef struct {
    Text *text;
    SscFont *font;
    double size;
    float pixel_size, zoom; // of the glyphs' pictures, and how much they are magnified
    SscSite site;
} Setter;

static Setter setter_for(SscFont *font, double size, SscSite site) {
    double pixel_size = fmax(round(fmin(size, LARGEST_GLYPH) * 4) / 4, 1);
    double zoom = size > LARGEST_GLYPH ? size / pixel_size : 1;
    return (Setter){ssc_text(), font, size, (float)pixel_size, (float)zoom, site};
}

static bool is_near_view(double position, double size, float extent) {
    return position > -4 * size && position < extent + 4 * size;
}

SSC_INLINE void place_glyph(const Setter *setter, unsigned index, double x, double baseline) {
    float zoom = setter->zoom;
    double phases = setter->pixel_size < SNAPPED_SIZE ? GLYPH_PHASES : 1;
    double rounded = x + 0.5 / phases, left = ssc_floor(rounded);
    GlyphKey key = {setter->font, index, (uint16_t)(4 * setter->pixel_size),
                    (uint16_t)((rounded - left) * phases)};
    const Glyph *glyph = ssc_atlas_glyph(&setter->text->atlas, key, setter->site);
    if (glyph->source.z == 0) return;
    ssc_vec4 place = {(float)left + glyph->offset.x * zoom,
                      (float)baseline + glyph->offset.y * zoom, glyph->source.z * zoom,
                      glyph->source.w * zoom};
    add_placed(&setter->text->placed,
               (SscPlacedGlyph){place, glyph->source, setter->text->atlas.texture});
}

// A font draws an accent for a small letter. It is centred, and moved clear of all that is there.
SSC_SELDOM static void place_accents(const Setter *setter, const Pen *pen, double x,
                                     double baseline) {
    FT_BBox letter = ssc_font_ink(pen->font, pen->glyph);
    double top = (double)letter.yMax, bottom = (double)letter.yMin;
    double gap = (double)pen->font->face->units_per_EM / ACCENT_GAPS_IN_EM;
    for (const char *at = pen->accents; at < pen->at;) {
        int32_t code = ssc_utf8_decode(&at, pen->at);
        unsigned glyph = ssc_font_step(pen->font, 0, code)->glyph;
        FT_BBox ink = ssc_font_ink(pen->font, glyph);
        double across = (double)(letter.xMin + letter.xMax - ink.xMin - ink.xMax) / 2;
        double up = ssc_accent_side(code) == ACCENT_ABOVE
                        ? fmax(0, top + gap - (double)ink.yMin)
                        : fmin(0, bottom - gap - (double)ink.yMax);
        top = fmax(top, (double)ink.yMax + up);
        bottom = fmin(bottom, (double)ink.yMin + up);
        place_glyph(setter, glyph, x + across * pen->scale, baseline - round(up * pen->scale));
    }
}

static void place_line(const Setter *setter, Line line, double left, double baseline) {
    for (Pen pen = pen_at(setter->font, setter->size, line.start); pen.at < line.end;) {
        advance(&pen, line.end);
        double x = left + pen.glyph_x;
        if (!pen.inked || !is_near_view(x, setter->size, ssc->viewport_size.x)) continue;
        place_glyph(setter, pen.glyph, x, baseline);
        if (pen.accents < pen.at) place_accents(setter, &pen, x, baseline);
    }
}

SscPlacedText *ssc_place_text(SscFont *font, SscString text, ssc_vec2 origin, double size,
                              double width, double align, SscSite site) {
    Setter setter = setter_for(font, size, site);
    setter.text->placed.count = 0;
    const char *end = text.bytes + text.length;
    double baseline = origin.y;
    for (const char *at = size > 0 && size < 1e9 ? text.bytes : NULL; at;) {
        Line line = width > 0 || align > 0 ? next_line(pen_at(font, size, at), end, width)
                                           : unmeasured_line(at, end);
        if (is_near_view(baseline, size, ssc->viewport_size.y))
            place_line(&setter, line, origin.x - align * line.width, round(baseline));
        baseline += size * ssc_font_metrics(font).z;
        at = line.next;
    }
    return &setter.text->placed;
}
