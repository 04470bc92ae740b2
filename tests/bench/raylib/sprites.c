// Bouncing sprites, with one DrawTextureV for each.
#include "bounce.h"
#include "window.h"

static Sprite *sprites;
static int count;
static Texture image;

static void draw(float seconds) {
    for (Sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        bounce(sprite, (float)options.width, (float)options.height);
        DrawTextureV(image, (Vector2){sprite->x, sprite->y}, WHITE);
    }
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "sprites COUNT IMAGE");
    open_window();
    spare_noop_driver();
    count = number_argument(0);
    sprites = make_sprites(count);
    image = LoadTexture(options.arguments[1]);
    run(draw);
}
