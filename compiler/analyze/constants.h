// The numbers and Bools that never change.
#pragma once

#include "analyze/analysis.h"

// Fills in `constant`, and marks the uses that shaders get as literals.
void find_constants(Analysis *analysis);

// A number, or a vector, record or array of them, with literals in place of its constants and their
// arithmetic. NULL if it has other parts. `function` holds it, and may be NULL for an Int.
Ir *as_literals(const Analysis *analysis, Ir *node, const Function *function);
