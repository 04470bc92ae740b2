// Decoding images, with SDL's surfaces.
#pragma once

#include "assets/asset.h"

#include <SDL_error.h>
#include <SDL_rwops.h>
#include <SDL_surface.h>

// These give a surface of any format, or NULL with the reason in SDL_GetError.
SDL_Surface *ssc_decode_image(const SscAsset *asset);
SDL_Surface *ssc_decode_png(SDL_RWops *stream);

// Frees the surface, and gives its pixels in a 32-bit SDL format, the bottom row first. On failure
// it gives NULL, with the reason in SDL_GetError.
SscArray *ssc_take_pixels(SDL_Surface *surface, Uint32 format, ssc_ivec2 *size);

// How a camera was held, as Exif numbers it from 1 to 8. It is 1, upright, if the file does not
// say.
int ssc_exif_orientation(const SscAsset *asset);
