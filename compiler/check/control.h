#pragma once

#include "check/checker.h"

Type *check_alternatives(Checker *c, Alternative *items, int count, Type *expected,
                         const char *what);
Ir *check_if(Checker *c, const Node *node, Type *expected);
Ir *check_while(Checker *c, const Node *node);
Ir *check_for(Checker *c, const Node *node);
Ir *current_element(Checker *c, const Ir *loop, const Ir *array);
Ir *check_jump(Checker *c, const Node *node);
