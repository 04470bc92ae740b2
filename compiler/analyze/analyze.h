// Analysis: effects, the call graph, what work costs, and which variables are constant or steady.
#pragma once

#include "ir/compilation.h"

// Fills in `compilation->analysis`, which analysis.h describes.
void analyze_program(Compilation *compilation);
