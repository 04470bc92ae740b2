// Decodes PNG with libpng itself. SDL2_image 2.6 garbles a grey file that has a clear colour, and
// lets libpng warn on stderr of colour profiles, which are ignored here anyway.
#include "image/system/decode.h"

#include <png.h>

static void fail(png_structp png, const char *reason) {
    SDL_SetError("this PNG is damaged: %s", reason);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
    if (SDL_RWread(png_get_io_ptr(png), to, 1, size) != size) png_error(png, "it is cut short");
}

// libpng's simpler interface would apply gamma, which spoils heights and normals.
static void read_pixels(png_structp png, png_infop info, SDL_Surface *volatile *made) {
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    SDL_Surface *surface = *made = SDL_CreateRGBSurfaceWithFormat(
        0, (int)png_get_image_width(png, info), (int)png_get_image_height(png, info), 32,
        SDL_PIXELFORMAT_RGBA32);
    for (int pass = 0; surface && pass < passes; pass++)
        for (ptrdiff_t y = 0; y < surface->h; y++)
            png_read_row(png, (png_bytep)surface->pixels + y * surface->pitch, NULL);
}

SDL_Surface *ssc_decode_png(SDL_RWops *stream) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    SDL_Surface *volatile surface = NULL;
    if (!info) {
        SDL_OutOfMemory();
    } else if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, stream, read_bytes);
        read_pixels(png, info, &surface);
    } else {
        SDL_FreeSurface(surface);
        surface = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return surface;
}
