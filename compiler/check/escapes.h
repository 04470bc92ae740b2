#pragma once

#include "check/checker.h"

Ir *check_escape(Checker *c, const Node *node, Type *expected);
Ir *check_macro(Checker *c, const Node *node);
Ir *run_code(Checker *c, Ir *code, Span span);
