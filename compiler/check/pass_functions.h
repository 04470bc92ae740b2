// A pass can call only a function that is known while compiling. So a `def` that holds a pass, or
// calls one that does, is copied for each call that gives it functions by name or as `fun`s, and
// the copy names them itself.
#pragma once

#include "ir/ir.h"

void give_passes_their_functions(Program *program);
