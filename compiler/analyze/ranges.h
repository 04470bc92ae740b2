// The ranges of the numbers in shaders, and the guards that those make needless.
#pragma once

#include "ir/compilation.h"

// Sets the `shortcut` of calls and the `bound` of indices, in all code that a shader may run. It
// can change a last bit, so it holds at -O0 too.
void drop_needless_guards(Compilation *compilation);
