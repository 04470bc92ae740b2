#pragma once

#include <SDL_error.h>
#include <SDL_rwops.h>
#include <SDL_surface.h>

// Gives NULL, with the reason in SDL_GetError, if it cannot.
SDL_Surface *ssc_decode_png(SDL_RWops *stream);
