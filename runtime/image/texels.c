#include "image/texels.h"

#include "ssc/access.h"

#include <string.h>

// A TGA's header may say that the fourth byte is no alpha. Writers say so wrongly too, so it is
// believed only if no pixel would show.
void ssc_mend_unused_alpha(const SscAsset *file, SscArray *pixels) {
    enum { DESCRIPTOR = 17, ALPHA_BITS = 15 };
    uint8_t *bytes = pixels->items;
    if (!ssc_has_extension(*file, "tga") || file->bytes[DESCRIPTOR] & ALPHA_BITS) return;
    for (ptrdiff_t i = 0; i < pixels->count; i++)
        if (bytes[4 * i + 3] != 0) return;
    for (ptrdiff_t i = 0; i < pixels->count; i++)
        bytes[4 * i + 3] = 255;
}

SscTexels ssc_texels_of_rows(const void *rows, ssc_ivec2 size, ptrdiff_t pitch) {
    ptrdiff_t width = size.x, height = size.y;
    SscArray *pixels = ssc_array_new(&ssc_type_UInt32, width * height, NULL);
    for (ptrdiff_t y = 0; y < height; y++)
        memcpy(SSC_ITEMS(uint32_t, pixels) + (height - 1 - y) * width,
               (const char *)rows + y * pitch, width * sizeof(uint32_t));
    return (SscTexels){pixels, size, NULL};
}
