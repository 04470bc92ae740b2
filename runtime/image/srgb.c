// sRGB textures from images. This is apart from the rest, since it needs no SDL2_image.
#include "ssc/access.h"
#include "ssc/assets.h"

SscTexture *ssc_srgb_texture(const SscArray *pixels, int32_t width, int32_t height, SscSite site) {
    if (pixels->count != (ptrdiff_t)width * height)
        ssc_fault(site, "an image of %d by %d cannot have %td pixels", width, height,
                  pixels->count);
    SscArray *bytes = ssc_array_new(&ssc_type_UInt32, pixels->count, NULL);
    for (ptrdiff_t i = 0; i < pixels->count; i++) {
        uint32_t pixel = SSC_ITEMS(uint32_t, pixels)[i];
        uint8_t rgba[] = {pixel >> 24, pixel >> 16, pixel >> 8, pixel};
        ssc_copy_bits(SSC_ITEMS(uint32_t, bytes) + i, rgba, sizeof rgba);
    }
    return ssc_texture_new(width, height, SSC_SRGB8, bytes->items, site);
}
