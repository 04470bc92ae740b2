// Images as the textures of models take them. No other folder need know what decodes them.
#pragma once

#include "assets/asset.h"

typedef struct {
    SscArray *pixels; // the bytes r, g, b and a, with the bottom row first; NULL after a failure
    ssc_ivec2 size;
    const char *problem; // good until the next image
} SscTexels;

SscTexels ssc_texels_of_file(const SscAsset *file);

// The top row comes first.
SscTexels ssc_texels_of_bgra(void *bytes, int width, int height);
