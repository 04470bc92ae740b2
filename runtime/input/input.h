// How the frame loop feeds input. In each frame it calls ssc_input_begin_frame once the frame time
// is set, and then ssc_input_event for SDL's events and for those of ssc_replay_next.
#pragma once

#include "ssc/input.h"

#include <SDL.h>

// `frame` counts from 0.
void ssc_input_begin_frame(long frame);

// `density` is the pixels in one unit of the event's coordinates.
void ssc_input_event(const SDL_Event *event, ssc_vec2 density);

static inline ssc_vec2 ssc_in_pixels(int x, int y, ssc_vec2 density) {
    return (ssc_vec2){(float)x * density.x, (float)y * density.y};
}

// Reads the file of `--input`, once. If it cannot, it says why on stderr and ends the program.
void ssc_replay_open(void);

// The next replayed event that is due in this frame, if there is one.
bool ssc_replay_next(SDL_Event *event);
