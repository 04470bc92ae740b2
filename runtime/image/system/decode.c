// Decodes images through SDL2_image, and makes up for what version 2.6 leaves undone.
#include "image/system/decode.h"
#include "image/texels.h"

#include <SDL_image.h>

// SDL2_image fills in what a cut JPEG, GIF, TGA or TIFF lacks. Its last read tells of the cut.
typedef struct {
    SDL_RWops stream; // first, so that SDL's pointer is to the whole
    SDL_RWops *file;
    size_t asked, given; // by the last read
} Watched;

static Sint64 watched_size(SDL_RWops *stream) {
    return SDL_RWsize(((Watched *)stream)->file);
}

static Sint64 watched_seek(SDL_RWops *stream, Sint64 offset, int origin) {
    return SDL_RWseek(((Watched *)stream)->file, offset, origin);
}

static size_t watched_read(SDL_RWops *stream, void *to, size_t size, size_t count) {
    Watched *watched = (Watched *)stream;
    watched->asked = count;
    return watched->given = SDL_RWread(watched->file, to, size, count);
}

static void for_each_pixel(SDL_Surface *surface, void (*mend)(Uint8 *)) {
    for (ptrdiff_t y = 0; y < surface->h; y++)
        for (ptrdiff_t x = 0; x < surface->w; x++)
            mend((Uint8 *)surface->pixels + y * surface->pitch + 4 * x);
}

// A JPEG for print holds C, M, Y and K, with 255 for no ink. SDL2_image calls them B, G, R and A.
static void mix_inks(Uint8 *pixel) {
    int cyan = pixel[0], magenta = pixel[1], yellow = pixel[2], black = pixel[3];
    pixel[0] = (yellow * black + 127) / 255;
    pixel[1] = (magenta * black + 127) / 255;
    pixel[2] = (cyan * black + 127) / 255;
    pixel[3] = 255;
}

// libtiff multiplies colours by their alpha.
static void divide_by_alpha(Uint8 *pixel) {
    int alpha = pixel[3];
    for (int i = 0; i < 3 && alpha > 0; i++)
        pixel[i] = SDL_min((pixel[i] * 255 + alpha / 2) / alpha, 255);
}

// The contents decide the format. The extension matters only for TGA, which has no signature.
static SDL_Surface *decode_with_sdl(SDL_RWops *file, const SscAsset *asset) {
    bool is_jpeg = IMG_isJPG(file), is_tiff = IMG_isTIF(file);
    bool is_tga = ssc_has_extension(*asset, "tga");
    bool reads_exactly = is_tiff || is_tga || IMG_isGIF(file);
    Watched watched = {{.size = watched_size, .seek = watched_seek, .read = watched_read},
                       .file = file};
    SDL_Surface *surface = IMG_LoadTyped_RW(&watched.stream, 0, ssc_file_extension(asset->path));
    if (!surface) return NULL;
    if (is_jpeg ? watched.given == 0 : reads_exactly && watched.given < watched.asked) {
        SDL_FreeSurface(surface);
        SDL_SetError("it is cut short");
        return NULL;
    }
    if (surface->format->BytesPerPixel != 4) return surface;
    if (is_jpeg) for_each_pixel(surface, mix_inks);
    if (is_tiff) for_each_pixel(surface, divide_by_alpha);
    return surface;
}

static SDL_Surface *decode(const SscAsset *asset) {
    SDL_RWops *file = SDL_RWFromConstMem(asset->bytes, (int)asset->size);
    if (!file) return NULL;
    SDL_Surface *surface = IMG_isPNG(file) ? ssc_decode_png(file) : decode_with_sdl(file, asset);
    SDL_RWclose(file);
    return surface;
}

SscTexels ssc_decode_image(const SscAsset *file) {
    SDL_Surface *found = decode(file);
    SDL_Surface *rgba = found ? SDL_ConvertSurfaceFormat(found, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(found);
    if (!rgba) return (SscTexels){.problem = SDL_GetError()};
    SscTexels texels = ssc_texels_of_rows(rgba->pixels, (ssc_ivec2){rgba->w, rgba->h}, rgba->pitch);
    SDL_FreeSurface(rgba);
    ssc_mend_unused_alpha(file, texels.pixels);
    return texels;
}
