// How often each function may run: by recursion, in a frame, in a loop.
#pragma once

#include "analyze/analysis.h"
#include "analyze/call_graph.h"

// Gives the functions that reach no recursion, each after all that it calls.
FunctionList find_recursion_and_heat(Analysis *analysis, const CallGraph *graph);
