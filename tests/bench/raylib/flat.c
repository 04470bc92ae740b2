// Markers or insects, through raylib's 2D batch. Shapes and digits share the font's texture, as
// they do with its default font, and all are quads, so that only the sprite ends a marker's batch.
#include "flat.h"

#include "window.h"

static int count, frame;
static Marker *markers;
static Insect *insects;
static Texture icons[ICONS], sheet;
static Font font;

static void draw_marker(const Marker *m) {
    float x = m->x, y = m->y;
    DrawTextureRec(sheet, (Rectangle){m->kind * ICON_SIZE, 0, ICON_SIZE, ICON_SIZE},
                   (Vector2){x, y}, WHITE);
    DrawRectangleRec((Rectangle){x + 15, y + 12, bar_width(m, frame), 3}, GetColor(0x30e050ff));
    DrawCircleSector((Vector2){x + 12.5f, y + 4.5f}, 2.5f, 0, 360, 8, GetColor(0xf04030ff));
    DrawRectanglePro((Rectangle){x + 16, y + 1, (m->level + 2) * 1.414f, 1}, (Vector2){0, 0.5f}, 45,
                     GetColor(0x60a0ffff));
    DrawTextEx(font, m->label, (Vector2){x, y + 8}, DIGIT_HEIGHT, 0, WHITE);
}

static void draw_markers(float seconds) {
    for (int i = 0; i < count; i++)
        draw_marker(&markers[i]);
    frame++;
}

// A white patch is added beside the digits, for shapes.
static void load_digits(const char *path) {
    static Rectangle cells[10];
    static GlyphInfo glyphs[10];
    for (int i = 0; i < 10; i++) {
        cells[i] = (Rectangle){i * DIGIT_WIDTH, 0, DIGIT_WIDTH, DIGIT_HEIGHT};
        glyphs[i] = (GlyphInfo){.value = '0' + i, .advanceX = DIGIT_ADVANCE};
    }
    Image image = LoadImage(path);
    int patch = image.width;
    ImageResizeCanvas(&image, patch + 3, image.height, 0, 0, WHITE);
    font = (Font){DIGIT_HEIGHT, 10, 0, LoadTextureFromImage(image), cells, glyphs};
    SetShapesTexture(font.texture, (Rectangle){patch + 1, 1, 1, 1});
}

static void run_markers(const char *folder) {
    markers = make_markers(count);
    sheet = LoadTexture(image_path(folder, "icons", -1));
    load_digits(image_path(folder, "digits", -1));
    run(draw_markers);
}

static void draw_swarm(float seconds) {
    float wind = frame++ % 8;
    for (const Insect *insect = insects; insect < insects + count; insect++)
        DrawTextureV(icons[insect->kind], (Vector2){insect->x + wind, insect->y}, WHITE);
}

static void run_swarm(const char *folder) {
    insects = make_insects(count);
    for (int i = 0; i < ICONS; i++)
        icons[i] = LoadTexture(image_path(folder, "icon", i));
    run(draw_swarm);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 3, "flat markers|swarm COUNT IMAGE_FOLDER");
    open_window();
    count = number_argument(1);
    (argument_is(0, "markers") ? run_markers : run_swarm)(options.arguments[2]);
}
