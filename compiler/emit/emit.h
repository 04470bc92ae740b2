// Writes a lowered program as C and GLSL. Every decision has been made by now.
#pragma once

#include "ir/compilation.h"

// Fills in `c` and `shaders`.
void emit_program(Compilation *compilation);
