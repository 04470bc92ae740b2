// Whole-program facts that placement and lowering rely on: what each piece of code may do, which
// code runs many times in a frame, and which variables are constant or steady. See ir/facts.h.
#pragma once

#include "ir/facts.h"

void analyze_program(Program *program);

// Finds the numbers and Bools that never change. Not done at -O0.
void find_constants(Program *program);

// Whether a host variable changes seldom, and only where the compiler can announce it.
bool variable_is_steady(const Variable *variable);

// The same, for one that is the same variable wherever it is named: a global or a built-in.
bool is_steady_everywhere(const Variable *variable);
