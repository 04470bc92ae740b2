// All that the GPU part needs of the window system. It draws off screen, so the window's size and
// its swap are the frame's business: see platform/window.h.
#pragma once

#include <stdbool.h>

typedef void (*SscGlFunction)(void);

// Makes a context current, with no window to be seen yet. It is ES if SSC_GL is "es3", or if there
// is no desktop one. Faults if it can make none.
void ssc_platform_open_gl(bool debug);

SscGlFunction ssc_platform_gl_function(const char *name);

// Tells the user what to install.
_Noreturn void ssc_platform_fault_no_gl(const char *reason);
