// Running in the GL context of a program that embeds this one, with no window of our own.
#pragma once

#include "platform/gl.h"

// Saves the GL state that the runtime changes. Until ssc_host_leave, the screen is the viewport of
// the host's framebuffer. `load` finds GL's functions. Faults if they will not do.
void ssc_host_enter(SscGlFunction (*load)(const char *name));

// Restores the host's state, and never faults. Draws still waiting are dropped, so code other than
// a frame must end with ssc_gpu_end_frame.
void ssc_host_leave(void);
