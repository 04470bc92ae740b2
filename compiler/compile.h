// The compiler as a library: source text in, C and GLSL or errors out. It has no global state,
// never exits, and touches files only through the reader that it is given.
#pragma once

#include "ir/compilation.h"

// It succeeded if `diagnostics.errors` is empty. Everything lives in the arena.
Compilation *compile(Arena *arena, CompileOptions options);

// The name of each pass that makes or changes the IR, in order, and then NULL.
const char *pass_name(int number);
