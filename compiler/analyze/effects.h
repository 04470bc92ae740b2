// What code reads, writes and does, for the checked and the lowered IR alike. The result is the
// `effects` of each function and each node.
#pragma once

#include "analyze/call_graph.h"

// A function's effects are added to any that it has already.
void find_effects(const CallGraph *graph);

// From the start, for all the lowered functions of the host.
void find_host_effects(const Lowered *lowered);

// For a pass that has changed some of a function's code, but not what a call of it does.
void update_effects(Program *program, const Function *function, Ir *code);

// Those of a node by itself, without its operands'.
unsigned own_effects(const Function *function, const Ir *node);
