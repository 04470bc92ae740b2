// Decoding images, for the loaders of images and of models.
#pragma once

#include "assets/asset.h"

#include <SDL.h>

// A surface of any format, or NULL with the reason in SDL_GetError.
SDL_Surface *ssc_decode_image(const SscAsset *asset);

// Frees the surface, and gives its pixels in a 32-bit SDL format, the bottom row first. On failure
// it gives NULL, with the reason in SDL_GetError.
SscArray *ssc_take_pixels(SDL_Surface *surface, Uint32 format, ssc_ivec2 *size);
