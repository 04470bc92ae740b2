// Arrays whose count never changes.
#pragma once

#include "analyze/analysis.h"

// Fills in the `array` and `indexed` of variables. Needs their constants.
void find_fixed_arrays(Analysis *analysis, bool is_live);
