// What work costs, in rough multiplications, and whether it can be done elsewhere at all. Placement
// asks in order to move work out of fragments, and lowering to move it out of loops.
#pragma once

#include "ir/facts.h"

enum { CANNOT_MOVE = -1 };

// The cost of a node without its operands, or CANNOT_MOVE. What can move is pure, and cannot
// fault or run for long.
int move_cost(const Ir *node);

// Whether a call's result depends on its operands alone.
bool is_closed_call(const Ir *call);
