// ssc's home is the folder of all that programs are built from: include/, library/ and libssc.a.
// It is found from the executable's own path, so an installation can be moved.
#pragma once

#include "base/arena.h"

const char *find_home(Arena *arena);
