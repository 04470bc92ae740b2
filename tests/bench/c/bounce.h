// Sprites that bounce around the picture: the C side of ssc/sprites.ssc.
#pragma once

#include "frames.h"

typedef struct {
    float x, y, speed_x, speed_y;
} Sprite;

static inline Sprite *make_sprites(int count) {
    Sprite *sprites = allocate(count, sizeof *sprites);
    for (int i = 0; i < count; i++)
        sprites[i] =
            (Sprite){(float)(i % 1009 * 37 % options.width), (float)(i % 997 * 53 % options.height),
                     (float)(i % 7 - 3), (float)(i % 5 - 2)};
    return sprites;
}

static inline void bounce(Sprite *sprite, float width, float height) {
    sprite->x += sprite->speed_x;
    sprite->y += sprite->speed_y;
    if (sprite->x < 0 || sprite->x > width) sprite->speed_x = -sprite->speed_x;
    if (sprite->y < 0 || sprite->y > height) sprite->speed_y = -sprite->speed_y;
}
