// The IR as text, for `ssc emit --ir`. It is for people, and nothing reads it back.
#pragma once

#include "ir/compilation.h"

// Appends the latest form that the compilation has: checked, placed or lowered.
void ir_print(const Compilation *compilation, Text *out);
