// What work costs, in rough multiplications, and whether another stage can do it at all. Placement
// asks in order to move work out of shaders, and lowering to move it out of loops.
#pragma once

#include "ir/facts.h"

enum { CANNOT_MOVE = -1 };

// The cost of a node without its operands, or CANNOT_MOVE. What can move is pure, cannot fault
// or run for long, and has a meaning on the host with the shader's arithmetic.
int move_cost(const Ir *node);

// Whether a call's result depends on its operands alone.
bool is_closed_call(const Ir *call);
