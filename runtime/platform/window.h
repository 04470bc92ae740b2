// The window that a person sees. Sizes are in pixels, on a dense display too.
//
// The platform also defines the built-ins that are nothing but the window system's:
// ssc_set_window_title, ssc_set_fullscreen, ssc_is_fullscreen and ssc_set_vsync. They may be called
// before there is a window.
#pragma once

#include "ssc/value.h"

// Gives the GL context a window, or faults. A headless program and a library never have one.
void ssc_platform_show_window(ssc_ivec2 size);

// These two return false, and do nothing, while there is no window.
bool ssc_platform_window_size(ssc_ivec2 *size);
bool ssc_platform_resize_window(ssc_ivec2 size);

// Whether there is a window, and it is not minimized.
bool ssc_platform_window_is_seen(void);

// Shows GL's default framebuffer, if the window is seen, and waits until the next frame is due.
void ssc_platform_present(void);
