// Opens fonts. A font lives as long as the program, and loading the same bytes again gives the
// same font.
#include "assets/asset.h"
#include "core/context.h"
#include "core/heap.h"
#include "text/text.h"

#include FT_ADVANCES_H

static void close_text(void *state) {
    FT_Done_FreeType(((Text *)state)->library);
}

Text *ssc_text(void) {
    return ssc_slot(SSC_SLOT_TEXT, sizeof(Text), close_text);
}

static const char *open_face(Text *text, const unsigned char *bytes, size_t size, FT_Face *face) {
    if (!text->library && FT_Init_FreeType(&text->library)) return "FreeType cannot start";
    if (FT_New_Memory_Face(text->library, bytes, (FT_Long)size, 0, face))
        return "it is damaged, or not a TrueType, OpenType or WOFF font";
    // FreeType chooses a table of characters only if one is for Unicode.
    if (!(*face)->charmap && (*face)->num_charmaps > 0) FT_Set_Charmap(*face, (*face)->charmaps[0]);
    if (FT_IS_SCALABLE(*face) && (*face)->units_per_EM > 0) return NULL;
    FT_Done_Face(*face);
    return "it has bitmaps but no outlines";
}

SscFont *ssc_font_open(const unsigned char *bytes, size_t size, const char **problem) {
    Text *text = ssc_text();
    for (SscFont *font = text->fonts; font; font = font->next)
        if (font->size == size && memcmp(font->bytes, bytes, size) == 0) return font;
    FT_Face face = NULL;
    *problem = open_face(text, bytes, size, &face);
    if (*problem) return NULL;
    SscFont *font = ssc_allocate(sizeof *font);
    *font = (SscFont){.face = face, .bytes = bytes, .size = size, .next = text->fonts};
    font->steps = memset(ssc_heap_allocate(sizeof(Step[REMEMBERED_STEPS]), false, NULL), 0,
                         sizeof(Step[REMEMBERED_STEPS]));
    text->fonts = font;
    return font;
}

SscFont *ssc_load_font(SscString folder, SscString path, SscSite site) {
    SscAsset asset = ssc_asset_open("font", folder, path, site);
    const char *problem = NULL;
    SscFont *font = ssc_font_open(asset.bytes, asset.size, &problem);
    if (!font) ssc_asset_fault("font", &asset, problem, site);
    return font;
}

// Symbol fonts keep their characters at U+F020 to U+F0FF. Other old encodings share only ASCII.
static unsigned glyph_of(FT_Face face, int32_t code) {
    enum { NO_BREAK_SPACE = 0xA0, SYMBOLS = 0xF000 };
    FT_Encoding encoding = face->charmap ? face->charmap->encoding : FT_ENCODING_NONE;
    bool is_symbol = encoding == FT_ENCODING_MS_SYMBOL;
    unsigned glyph = 0;
    if (encoding == FT_ENCODING_UNICODE || is_symbol || code < 0x80)
        glyph = FT_Get_Char_Index(face, code);
    if (!glyph && is_symbol && code <= 0xFF) glyph = FT_Get_Char_Index(face, SYMBOLS + code);
    return !glyph && code == NO_BREAK_SPACE ? glyph_of(face, ' ') : glyph;
}

// FreeType's three look-ups would cost more than all the rest of drawing a glyph.
const Step *ssc_font_step(SscFont *font, unsigned previous_glyph, int32_t code) {
    Step *step = &font->steps[(previous_glyph * 97 + code) % REMEMBERED_STEPS];
    if (step->code == code && step->previous == previous_glyph) return step;
    unsigned glyph = glyph_of(font->face, code);
    FT_Vector kerning = {0, 0};
    FT_Fixed advance = 0;
    if (previous_glyph)
        FT_Get_Kerning(font->face, previous_glyph, glyph, FT_KERNING_UNSCALED, &kerning);
    FT_Get_Advance(font->face, glyph, FT_LOAD_NO_SCALE, &advance);
    *step = (Step){code, previous_glyph, glyph, (int32_t)kerning.x, (int32_t)advance};
    return step;
}

FT_BBox ssc_font_ink(const SscFont *font, unsigned glyph) {
    if (FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM))
        return (FT_BBox){0};
    FT_Glyph_Metrics ink = font->face->glyph->metrics;
    return (FT_BBox){ink.horiBearingX, ink.horiBearingY - ink.height, ink.horiBearingX + ink.width,
                     ink.horiBearingY};
}

ssc_vec3 ssc_font_metrics(const SscFont *font) {
    FT_Face face = font->face;
    float em = face->units_per_EM;
    return (ssc_vec3){(float)face->ascender / em, (float)-face->descender / em,
                      (float)face->height / em};
}
