#include "image/texels.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#define STBI_NO_PIC
#define STBI_NO_PSD
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

SscTexels ssc_decode_image(const SscAsset *file) {
    ssc_ivec2 size;
    stbi_uc *rows = stbi_load_from_memory(file->bytes, (int)file->size, &size.x, &size.y, NULL, 4);
    if (!rows) return (SscTexels){.problem = stbi_failure_reason()};
    SscTexels texels = ssc_texels_of_rows(rows, size, 4 * (ptrdiff_t)size.x);
    stbi_image_free(rows);
    ssc_mend_unused_alpha(file, texels.pixels);
    return texels;
}
