#pragma once

#include "check/overloads.h"

bool is_wider_code(Checker *c, const Type *wide, const Type *narrow);
// Makes the quotes that a value chooses among give the wider type. False if it is other code.
bool widen_quotes(Checker *c, Ir *value, Type *type);
// In `fold(floats, 0, fun (a, b) -> a + b)`, it converts the 0 and checks the `fun` again.
Ir *check_waiting_argument(Checker *c, Call *call, int argument, Type *hint);
