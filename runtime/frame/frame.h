// One frame, wherever the program runs: in a window, headless, under live reload or in a host.
#pragma once

#include "core/context.h"

typedef struct {
    bool keeps_escape;
    double first_start; // by ssc_stopwatch
    double average_frame_time;
    ssc_vec2 pressed_at;

    // If set, a frame calls this in place of ssc_run_frame_code.
    void (*hook)(void);
} SscFrames;

SscFrames *ssc_frames(void);

// Draws a frame on the screen at `clock` milliseconds, `step` seconds after the last.
// `take_input`, unless it is NULL, runs once the clock is set.
void ssc_run_frame(double clock, double step, void (*take_input)(void));

// Runs the code that `render` named last, if any.
void ssc_run_frame_code(void);
