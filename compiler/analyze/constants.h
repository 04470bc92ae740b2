// The numbers and Bools that never change.
#pragma once

#include "analyze/analysis.h"

// Fills in `constant`, and marks the uses that shaders get as literals.
void find_constants(Analysis *analysis);
