// What work costs, in rough multiplications, and whether another stage can do it at all.
#pragma once

#include "ir/facts.h"

enum { CANNOT_MOVE = -1 };

// The cost of a node without its operands, or CANNOT_MOVE. What can move is pure, cannot fault
// or run for long, and has a meaning on the host with the shader's arithmetic.
int move_cost(const Ir *node);

// Whether a call's result depends on its operands alone.
bool is_closed_call(const Ir *call);

// The name of the built-in that a node calls, or "".
const char *called_builtin(const Ir *node);

// Whether a type holds only numbers and Bools.
bool is_plain_data(const Type *type);
