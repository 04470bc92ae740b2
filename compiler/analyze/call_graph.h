// Who calls whom. A call of a function value goes to `Program.any_value`, which calls every
// function that is ever used as a value.
#pragma once

#include "ir/facts.h"

// Fills in `calls`, `callers`, `may_recurse`, `runs_in_frame` and `is_hot`.
void build_call_graph(Program *program);

// Whether operand `index` of this node runs once for each round of a loop.
bool operand_repeats(const Ir *node, int index);
