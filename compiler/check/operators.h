#pragma once

#include "check/overloads.h"

Ir *check_unary(Checker *c, const Node *node);
Ir *check_binary(Checker *c, const Node *node);
Ir *apply_operator(Checker *c, Name symbol, Span span, Argument left, Argument right);
