#pragma once

#include "check/overloads.h"

Ir *check_call(Checker *c, const Node *node, Type *expected);
Ir *resolve_call(Checker *c, Call *call);
Symbol *find_callee(Checker *c, const char *name);
Ir *call_prelude(Checker *c, const char *name, Span span, Ir **values, int count);
