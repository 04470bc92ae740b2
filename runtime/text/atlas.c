// One texture holds the pictures of the glyphs in use, packed in rows, for every font and size.
//
// When it is full, the atlas forgets them all and starts a new texture, twice as wide up to a
// limit. Draws that were made keep the old one. So memory is bounded however many sizes pass by,
// and steady text ends up in one texture and one batch.
#include "core/heap.h"
#include "text/text.h"

// The gap keeps a neighbour out of the filter.
enum { FIRST_SIDE = 256, LARGEST_SIDE = 2048, GAP = 1, FIRST_CAPACITY = 256 };

static inline Glyph *slot_of(const Atlas *atlas, GlyphKey key) {
    uint64_t bits = (uint64_t)key.index << 32 | (uint64_t)key.quarters << 16 | key.phase;
    for (size_t hash = bits * 0x9E3779B97F4A7C15 >> 40;; hash++) {
        Glyph *slot = &atlas->glyphs[hash & (atlas->capacity - 1)];
        if (!slot->key.font || ssc_same_bits(&slot->key, &key, sizeof key)) return slot;
    }
}

// The table is not scanned, since fonts are kept alive by their own list.
static void resize_table(Atlas *atlas, size_t capacity) {
    Atlas old = *atlas;
    atlas->capacity = capacity;
    atlas->glyphs = ssc_heap_allocate(capacity * sizeof(Glyph), false, NULL);
    memset(atlas->glyphs, 0, capacity * sizeof(Glyph));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.glyphs[i].key.font) *slot_of(atlas, old.glyphs[i].key) = old.glyphs[i];
}

static void start_again(Atlas *atlas, SscSite site) {
    int side = !atlas->side                 ? FIRST_SIDE
               : atlas->side < LARGEST_SIDE ? 2 * atlas->side
                                            : LARGEST_SIDE;
    SscTexture *texture = ssc_texture_new(side, side, SSC_R8, NULL, site);
    *atlas = (Atlas){.texture = texture, .side = side, .x = GAP, .y = GAP};
    resize_table(atlas, FIRST_CAPACITY);
}

static bool make_room(Atlas *atlas, int width, int height) {
    if (atlas->x + width + GAP > atlas->side) {
        atlas->x = GAP;
        atlas->y += atlas->row_height + GAP;
        atlas->row_height = 0;
    }
    return atlas->x + width + GAP <= atlas->side && atlas->y + height + GAP <= atlas->side;
}

// Light hinting sharpens rows and leaves widths alone, so text measures the same at every size.
static FT_GlyphSlot rasterize(GlyphKey key) {
    FT_Face face = key.font->face;
    float pixel_size = (float)key.quarters / 4;
    if (key.font->pixel_size != pixel_size &&
        FT_Set_Char_Size(face, 0, (FT_F26Dot6)key.quarters * 16, 72, 72))
        return NULL;
    key.font->pixel_size = pixel_size;
    FT_Set_Transform(face, NULL, &(FT_Vector){key.phase * 64 / GLYPH_PHASES, 0});
    if (FT_Load_Glyph(face, key.index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return NULL;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    bool fits = bitmap->width <= LARGEST_SIDE - 2 * GAP && bitmap->rows <= LARGEST_SIDE - 2 * GAP;
    return fits && bitmap->width > 0 && bitmap->pitch == (int)bitmap->width ? face->glyph : NULL;
}

// A glyph that FreeType cannot draw is blank, like a space, and takes a little room so that the
// table too stays bounded.
static Glyph add(Atlas *atlas, GlyphKey key, SscSite site) {
    FT_GlyphSlot drawn = rasterize(key);
    int width = drawn ? (int)drawn->bitmap.width : 4, height = drawn ? (int)drawn->bitmap.rows : 4;
    while (!make_room(atlas, width, height))
        start_again(atlas, site);
    Glyph glyph = {.key = key};
    if (drawn) {
        ssc_texture_write(atlas->texture, atlas->x, atlas->y, width, height, drawn->bitmap.buffer);
        glyph.offset = (ssc_vec2){(float)drawn->bitmap_left, (float)-drawn->bitmap_top};
        glyph.source = (ssc_vec4){(float)atlas->x, (float)atlas->y, (float)width, (float)height};
    }
    atlas->x += width + GAP;
    if (height > atlas->row_height) atlas->row_height = height;
    return glyph;
}

const Glyph *ssc_atlas_glyph(Atlas *atlas, GlyphKey key, SscSite site) {
    if (!atlas->texture) start_again(atlas, site);
    const Glyph *known = slot_of(atlas, key);
    if (known->key.font) return known;
    Glyph glyph = add(atlas, key, site);
    if (4 * ++atlas->count > atlas->capacity) resize_table(atlas, 2 * atlas->capacity);
    Glyph *slot = slot_of(atlas, key);
    *slot = glyph;
    return slot;
}
