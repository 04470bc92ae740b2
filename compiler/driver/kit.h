// A target's kit is the folder that `ssc setup` fills: the runtime and the libraries built for it,
// their flags and their notices. The scripts of targets/ make it, and run what is built with it.
#pragma once

#include "driver/job.h"

// Says what to run, and returns false, if it is missing or was made by another ssc.
bool kit_is_ready(Job *job);

const char *kit_path(const Job *job, const char *name);
const char *kit_text(Job *job, const char *name);

// The terms of what the program takes from the kit.
const char *kit_notices(Job *job);

// `ssc run --target`. It returns only after a failure.
int run_shipped(Arena *arena, const Request *request);
