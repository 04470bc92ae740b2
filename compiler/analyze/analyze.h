// Whole-program facts that placement and lowering rely on: what each piece of code may do, which
// code runs many times in a frame, and which variables are constant or steady. See ir/facts.h.
#pragma once

#include "ir/facts.h"

void analyze_program(Program *program);
