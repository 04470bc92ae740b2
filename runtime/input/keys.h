// The keys, in the order of the library's `enum Key` and with its names.
#pragma once

#include <SDL.h>

typedef struct {
    const char *name;
    SDL_Scancode scancode;
} SscKey;

extern const SscKey ssc_keys[]; // ends with a NULL name
