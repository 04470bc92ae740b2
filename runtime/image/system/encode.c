#include "core/heap.h"
#include "image/texels.h"

#include <png.h>

SscBytes ssc_encode_png(const uint8_t *pixels, ssc_ivec2 size, int channels, SscSite site) {
    static const png_uint_32 formats[] = {
        [1] = PNG_FORMAT_GRAY, [3] = PNG_FORMAT_RGB, [4] = PNG_FORMAT_RGBA};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)size.x,
                       .height = (png_uint_32)size.y,
                       .format = formats[channels],
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *file = ssc_heap_allocate(length, false, site);
    // A negative stride says that the first row is the bottom one.
    bool is_made =
        png_image_write_to_memory(&image, file, &length, 0, pixels, -size.x * channels, NULL);
    return is_made ? (SscBytes){file, length} : (SscBytes){0};
}
