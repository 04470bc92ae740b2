// The text is set once, in a grid so that carets line up, into a texture as wide as the screen.
// It uses nothing of the SSC library, which may be the very thing that is broken.
#include "reload/overlay.h"

#include "assets/asset.h"
#include "core/heap.h"
#include "core/utf8.h"
#include "gpu/gpu.h"
#include "reload/fixed_font.h"
#include "text/text.h"

enum { SMALLEST_TEXT = 12, LINES_IN_SCREEN = 42 };

typedef struct {
    SscTexture *ink;
} Block;

static SscShader shader = {
    .vertex =
        "void ssc_main() {\n"
        "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"
        "}\n",
    .fragment = "void ssc_main() {\n"
                "    float covered = texelFetch(ink, ivec2(gl_FragCoord.xy), 0).r;\n"
                "    ssc_color0 = mix(vec4(0.1, 0, 0, 0.85), vec4(1, 0.9, 0.85, 1), covered);\n"
                "}\n",
    .inputs =
        (const SscInput[]){{"ink", SSC_INPUT_TEXTURE, "sampler2D", .stages = SSC_IN_FRAGMENT}},
    .input_count = 1,
    .block_size = sizeof(Block),
    .outputs = 1,
};

typedef struct {
    unsigned char *pixels; // rows from the bottom
    int width, height;
    int x, y; // of the pen; y is the baseline's distance from the top
} Page;

static FT_Face fixed_face(int pixels) {
    SscAsset file = ssc_asset_find(SSC_FIXED_FONT_PATH, false);
    SscFont *font = file.bytes ? ssc_font_open(file.bytes, file.size, &file.problem) : NULL;
    if (!font) font = ssc_default_font();
    FT_Set_Pixel_Sizes(font->face, 0, pixels);
    FT_Set_Transform(font->face, NULL, NULL);
    font->pixel_size = 0;
    return font->face;
}

static void stamp(const Page *page, FT_GlyphSlot glyph) {
    for (int row = 0; row < (int)glyph->bitmap.rows; row++)
        for (int column = 0; column < (int)glyph->bitmap.width; column++) {
            int x = page->x + glyph->bitmap_left + column;
            int y = page->height - 1 - (page->y - glyph->bitmap_top + row);
            if (x >= 0 && x < page->width && y >= 0 && y < page->height)
                page->pixels[(size_t)y * page->width + x] |=
                    glyph->bitmap.buffer[row * glyph->bitmap.pitch + column];
        }
}

// Returns the height of the text, with its margins. Long lines wrap.
static int set_text(Page page, SscString text) {
    int size = page.height / LINES_IN_SCREEN;
    if (size < SMALLEST_TEXT) size = SMALLEST_TEXT;
    int cell = (3 * size + 4) / 5, line = 4 * size / 3;
    FT_Face face = fixed_face(size);
    page.x = cell;
    page.y = line + size / 2;
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        int32_t character = ssc_utf8_decode(&at, end);
        if ((character == '\n' && at < end) || page.x + 2 * cell > page.width) {
            page.x = cell;
            page.y += line;
        }
        if (character > ' ' && !FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP))
            stamp(&page, face->glyph);
        if (character != '\n') page.x += cell;
    }
    return page.y + size;
}

static void make_picture(SscOverlay *overlay, ssc_ivec2 size) {
    size_t bytes = (size_t)size.x * size.y;
    Page page = {memset(ssc_heap_allocate(bytes, false, NULL), 0, bytes), size.x, size.y, 0, 0};
    overlay->height = set_text(page, overlay->text);
    if (overlay->height > size.y) overlay->height = size.y;
    overlay->picture = ssc_texture_new(size.x, size.y, SSC_R8, page.pixels, NULL);
}

void ssc_overlay_draw(SscOverlay *overlay) {
    if (!overlay->text.length) return;
    ssc_ivec2 size = ssc_target_size(ssc_screen());
    ssc_ivec2 made = overlay->picture ? ssc_texture_size(overlay->picture) : (ssc_ivec2){0, 0};
    if (made.x != size.x || made.y != size.y) make_picture(overlay, size);

    // The program may have bound its shader once, in setup.
    SscGpu *gpu = ssc_gpu_flushed();
    SscBound bound = gpu->bound;
    gpu->bound = (SscBound){0};
    ssc_push_state(NULL);
    gpu->settings = ssc_default_settings(gpu->screen);
    ssc_set_scissor(0, size.y - overlay->height, size.x, overlay->height, NULL);
    ssc_bind(&shader, &(Block){overlay->picture});
    ssc_draw(NULL, 0, 3, ssc_overlaid(SSC_TRIANGLES, SSC_BLEND_ALPHA), NULL);
    ssc_pop_state(NULL);
    ssc_gpu_flushed()->bound = bound;
}
