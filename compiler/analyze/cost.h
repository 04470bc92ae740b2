// What work costs, and whether it can be done elsewhere at all: see `move_cost`.
#pragma once

#include "analyze/analysis.h"

// Needs the effects, and which variables are steady.
void find_costs(Analysis *analysis, FunctionList callees_first);
