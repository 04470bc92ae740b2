// Images, through SDL2_image. Whatever their pixel format, they come out as 32-bit colour.
#include "assets/image.h"
#include "ssc/access.h"

#include <SDL_image.h>

// The contents decide the format. The extension matters only for TGA, which has no signature.
SDL_Surface *ssc_decode_image(const SscAsset *asset) {
    SDL_RWops *stream = SDL_RWFromConstMem(asset->bytes, (int)asset->size);
    return stream ? IMG_LoadTyped_RW(stream, true, ssc_file_extension(asset->path)) : NULL;
}

SscArray *ssc_take_pixels(SDL_Surface *surface, Uint32 format, ssc_ivec2 *size) {
    if (!surface) return NULL;
    SDL_Surface *converted = SDL_ConvertSurfaceFormat(surface, format, 0);
    SDL_FreeSurface(surface);
    if (!converted) return NULL;
    ptrdiff_t width = converted->w, height = converted->h;
    *size = (ssc_ivec2){converted->w, converted->h};
    SscArray *pixels = ssc_array_new(&ssc_type_UInt32, width * height, NULL);
    for (ptrdiff_t y = 0; y < height; y++)
        memcpy(SSC_ITEMS(uint32_t, pixels) + (height - 1 - y) * width,
               (const char *)converted->pixels + y * converted->pitch, width * sizeof(uint32_t));
    SDL_FreeSurface(converted);
    return pixels;
}

SscArray *ssc_load_image(SscString folder, SscString path, ssc_ivec2 *size, SscSite site) {
    SscAsset asset = ssc_asset_open("image", folder, path, site);
    SscArray *pixels = ssc_take_pixels(ssc_decode_image(&asset), SDL_PIXELFORMAT_RGBA8888, size);
    if (!pixels) ssc_asset_fault("image", &asset, SDL_GetError(), site);
    return pixels;
}
