// Loads images. Whatever their pixel format, they come out as 32-bit colour, and upright.
#include "image/texels.h"
#include "ssc/access.h"

// Exif's orientations 5 to 8 exchange the axes. Rows are counted from the bottom here.
static SscArray *upright(SscArray *stored, ssc_ivec2 *size, int orientation) {
    static const struct {
        bool x, y;
    } reversed[] = {[2] = {1, 0}, {1, 1}, {0, 1}, {1, 1}, {1, 0}, {0, 0}, {0, 1}};
    if (orientation == 1) return stored;
    bool exchanged = orientation >= 5;
    ptrdiff_t width = size->x, height = size->y;
    SscArray *pixels = ssc_array_new(&ssc_type_UInt32, stored->count, NULL);
    for (ptrdiff_t y = 0; y < height; y++)
        for (ptrdiff_t x = 0; x < width; x++) {
            ptrdiff_t column = reversed[orientation].x ? width - 1 - x : x;
            ptrdiff_t row = reversed[orientation].y ? height - 1 - y : y;
            SSC_ITEMS(uint32_t, pixels)
            [exchanged ? x * height + y : y * width + x] =
                SSC_ITEMS(uint32_t, stored)[row * width + column];
        }
    if (exchanged) *size = (ssc_ivec2){size->y, size->x};
    return pixels;
}

SscArray *ssc_load_image(SscString folder, SscString path, ssc_ivec2 *size, SscSite site) {
    SscAsset asset = ssc_asset_open("image", folder, path, site);
    SscTexels texels = ssc_decode_image(&asset);
    if (!texels.pixels) ssc_asset_fault("image", &asset, texels.problem, site);
    uint32_t *pixels = texels.pixels->items;
    for (ptrdiff_t i = 0, count = texels.pixels->count; i < count; i++)
        pixels[i] = __builtin_bswap32(pixels[i]);
    *size = texels.size;
    return upright(texels.pixels, size, ssc_exif_orientation(&asset));
}
