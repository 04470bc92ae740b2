// The window, its GL context and the frame loop.
#pragma once

#include "core/context.h"

typedef struct {
    struct SDL_Window *window; // NULL until GL is needed, and a hidden one until the first frame
    void *context;
    bool shown, fullscreen, no_vsync, keeps_escape, quitting;
    SscString title;

    double average_frame_time;
    double frame_due; // by ssc_stopwatch: the next frame starts no sooner
    ssc_vec2 pressed_at;

    // If set, the loop calls this in place of ssc_run_frame_code.
    void (*frame_hook)(void);
} SscWindow;

SscWindow *ssc_window(void);

// Makes a hidden window and starts GL. Faults if it cannot.
void ssc_window_open(void);
void ssc_window_show(void);

// Makes the screen as large as the window now is.
void ssc_window_follow_size(void);

// Shows the finished frame. Without a window, waits for the GPU to draw it.
void ssc_window_present(void);

// The pixels in one unit of the window's coordinates.
ssc_vec2 ssc_window_density(void);

// Starts a frame at `clock` milliseconds, `step` seconds after the last.
void ssc_window_set_clock(double clock, double step);

// Runs the code that `render` named last.
void ssc_run_frame_code(void);
