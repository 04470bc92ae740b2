// Paths as text. Nothing here looks at the disk.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

// Of "games/go.ssc", these are "games", "go.ssc", "go" and ".ssc".
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_extension(const char *path);

// `path` as seen from the working folder, when it is written relative to `folder`.
const char *path_join(Arena *arena, const char *folder, const char *path);
// Whether a name in `import` or `extern header` starts with "./" or "../".
bool path_is_relative_to_file(const char *name);
