#pragma once

#include <stdbool.h>

// Calls `next_frame` until it returns false, and then `finish`, which gives the exit status.
// Nothing is left on the stack between two calls. In a browser it does not return.
int ssc_platform_loop(bool (*next_frame)(void), int (*finish)(void));
