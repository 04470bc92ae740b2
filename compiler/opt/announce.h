#pragma once

#include "analyze/analysis.h"
#include "ir/lowered.h"

// By id, the steady variables that some shader's refresh reads, itself or through its calls.
bool *read_by_refreshes(const Lowered *lowered, const Analysis *analysis);
