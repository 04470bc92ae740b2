#include "image/texels.h"

#include "image/decode.h"

static SscTexels texels_of(SDL_Surface *surface) {
    SscTexels texels = {0};
    texels.pixels = ssc_take_pixels(surface, SDL_PIXELFORMAT_RGBA32, &texels.size);
    if (!texels.pixels) texels.problem = SDL_GetError();
    return texels;
}

SscTexels ssc_texels_of_file(const SscAsset *file) {
    return file->bytes ? texels_of(ssc_decode_image(file)) : (SscTexels){.problem = file->problem};
}

SscTexels ssc_texels_of_bgra(void *bytes, int width, int height) {
    return texels_of(SDL_CreateRGBSurfaceWithFormatFrom(bytes, width, height, 32, 4 * width,
                                                        SDL_PIXELFORMAT_BGRA32));
}
