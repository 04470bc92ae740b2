// A thread that wakes a few thousand times a second, or as often as the system allows. A page has
// none.
#pragma once

#include <stdbool.h>

// `tick` may neither allocate nor fault. Returns false if it could not be started.
bool ssc_os_start_ticker(void (*tick)(void *state), void *state);

// Waits for the last tick to end.
void ssc_os_stop_ticker(void);
