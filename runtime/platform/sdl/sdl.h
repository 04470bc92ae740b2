// What this folder's files share.
#pragma once

#include "core/context.h"
#include "platform/events.h"

#include <SDL.h>

// SDL would turn Ctrl-C into an event, which a program that is stuck, or has no window, never
// reads.
static inline bool ssc_sdl_start(Uint32 subsystem) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return SDL_InitSubSystem(subsystem) == 0;
}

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

// The pixels in one unit of the window's coordinates.
ssc_vec2 ssc_sdl_density(void);

SscKey ssc_sdl_key(SDL_Scancode place);

// Returns false if the event is not a gamepad's, or is of no use.
bool ssc_sdl_read_gamepad_event(const SDL_Event *from, SscEvent *event);
