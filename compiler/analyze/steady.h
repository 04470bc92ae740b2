// Steady variables: those that a bind, or a run of draws, need not look at again.
//
// This is the one place that decides which they are. opt/announce.c makes it safe to rely on them.
#pragma once

#include "analyze/analysis.h"

// Fills in `is_steady`. Needs the functions' heat and effects.
void find_steady_variables(Analysis *analysis);

// Fills in `derived_for`. Needs the costs.
void find_derived_variables(Analysis *analysis);
