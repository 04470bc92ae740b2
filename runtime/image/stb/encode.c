#include "core/heap.h"
#include "image/texels.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(claim) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

// stb writes no chunk between the header and the pixels, so the one for sRGB is put there.
SscBytes ssc_encode_png(const uint8_t *pixels, ssc_ivec2 size, int channels, SscSite site) {
    static const char srgb[] = "\0\0\0\1sRGB\0\xae\xce\x1c\xe9";
    enum { HEADER = 33, CHUNK = sizeof srgb - 1 };
    int row = size.x * channels, length = 0;
    unsigned char *plain = stbi_write_png_to_mem(pixels + (ptrdiff_t)row * (size.y - 1), -row,
                                                 size.x, size.y, channels, &length);
    if (!plain) return (SscBytes){0};
    char *file = ssc_heap_allocate((size_t)length + CHUNK, false, site);
    memcpy(file, plain, HEADER);
    memcpy(file + HEADER, srgb, CHUNK);
    memcpy(file + HEADER + CHUNK, plain + HEADER, (size_t)length - HEADER);
    free(plain);
    return (SscBytes){file, (size_t)length + CHUNK};
}
