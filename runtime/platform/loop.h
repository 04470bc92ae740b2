#pragma once

#include <stdbool.h>

// Calls `next_frame` until it returns false. Nothing is left on the stack between two calls.
void ssc_platform_loop(bool (*next_frame)(void));
