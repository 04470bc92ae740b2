// The C that puts a program's assets into it.
#pragma once

#include "driver/embed.h"

// C that defines the runtime's `ssc_embedded_files`. The assets that the build made are added to
// `bundle`, and the C wants the macro that `define_bundle` gives before it.
const char *write_asset_table(Job *job, EmbeddedList assets, Text *bundle);
const char *define_bundle(Arena *arena, const char *path);

// Text as it stands between the quotes of a C string.
const char *escaped_for_c(Arena *arena, const char *text);
