// What this folder's files share.
#pragma once

#include "core/context.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window; // NULL until GL is needed, and a hidden one until the first frame
    SDL_GLContext context;
    bool shown, fullscreen, no_vsync;
    SscString title;
    double frame_due; // by ssc_stopwatch: the next frame starts no sooner
} SscSdlWindow;

SscSdlWindow *ssc_sdl_window(void);

// Faults if it cannot.
void ssc_sdl_start_video(void);

// A hidden one, for the kind of context that SDL's attributes describe; or NULL.
SDL_Window *ssc_sdl_create_window(int width, int height);
