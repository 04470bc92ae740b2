// The window, its GL context and the frame loop.
#pragma once

#include "core/context.h"

typedef struct {
    bool keeps_escape, quitting;
    double average_frame_time;
    ssc_vec2 pressed_at;

    // If set, the loop calls this in place of ssc_run_frame_code.
    void (*frame_hook)(void);
} SscWindow;

SscWindow *ssc_window(void);

void ssc_window_show(void);

// Makes the screen as large as the window now is.
void ssc_window_follow_size(void);

// Shows the finished frame. Without a window, waits for the GPU to draw it.
void ssc_window_present(void);

// Starts a frame at `clock` milliseconds, `step` seconds after the last.
void ssc_window_set_clock(double clock, double step);

// Runs the code that `render` named last.
void ssc_run_frame_code(void);
