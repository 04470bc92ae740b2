#pragma once

#include "check/checker.h"

Ir *check_lambda(Checker *c, const Node *node, Type *expected);
Ir *function_value(Checker *c, Name name, Type *expected);
