// Syntax trees in, typed IR out.
#pragma once

#include "ir/compilation.h"

// Reads, parses and checks the main file and all that it imports, and builds `program`. The IR is
// whole only if no error was reported.
void check_program(Compilation *compilation);
