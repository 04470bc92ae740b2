#pragma once

#include "check/checker.h"

// Makes a value fit to be written, or reports why it is not and gives NULL. What must run first
// goes to `before`. With `is_reused`, the place can be duplicated and still mean the same.
Ir *writable_place(Checker *c, Ir *value, const Node *node, IrList *before, bool is_reused);
Symbol *root_variable(Checker *c, const Node *place);
bool is_plain(const Ir *value); // a constant, or a variable or a field of one
Ir *check_assignment(Checker *c, const Node *node);
