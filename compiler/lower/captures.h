// Inner functions. Each becomes a plain function that takes the variables it uses as further
// parameters. On the host, a function value also carries them, on the stack where that is safe.
#pragma once

#include "base/diagnostic.h"
#include "ir/facts.h"

// Fills in `home`, `is_read` and `captures`, for lowered functions that call only each other.
void find_captures(Arena *arena, FunctionList functions);

// Fills in `escapes` and `is_boxed`.
void find_escapes(Diagnostics *diagnostics, FunctionList functions);
