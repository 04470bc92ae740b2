// Between image files and their pixels. `system` does it with SDL2_image and libpng, and `stb` for
// the programs that are shipped.
#pragma once

#include "assets/asset.h"
#include "core/bytes.h"

typedef struct {
    SscArray *pixels; // the bytes r, g, b and a, with the bottom row first; NULL after a failure
    ssc_ivec2 size;
    const char *problem; // good until the next image
} SscTexels;

SscTexels ssc_decode_image(const SscAsset *file);

// Takes 1, 3 or 4 bytes for each pixel, with the bottom row first. The file is marked as sRGB.
// Gives no bytes if it cannot.
SscBytes ssc_encode_png(const uint8_t *pixels, ssc_ivec2 size, int channels, SscSite site);

// Copies rows of r, g, b and a that start with the top one, `pitch` bytes apart.
SscTexels ssc_texels_of_rows(const void *rows, ssc_ivec2 size, ptrdiff_t pitch);

// Makes a TGA opaque if its fourth byte is no alpha.
void ssc_mend_unused_alpha(const SscAsset *file, SscArray *pixels);

// How a camera was held, as Exif numbers it from 1 to 8. It is 1, upright, if the file does not
// say.
int ssc_exif_orientation(const SscAsset *asset);
