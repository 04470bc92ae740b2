// Variables that never change, and the functions that some of them stand for.
#pragma once

#include "analyze/analysis.h"

// Fills in `initial`, `fixed_function` and `uses`, and names such functions directly.
void resolve_fixed_names(Analysis *analysis);
