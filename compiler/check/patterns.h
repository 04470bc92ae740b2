#pragma once

#include "check/checker.h"

// Binds the names of a pattern that cannot fail: to copies that are declared in `copies`, or, if
// that is NULL, to the parts of the subject itself.
void bind_pattern(Checker *c, const Node *node, Ir *subject, IrList *copies, const char *read_only);
bool is_wildcard(const Node *pattern);
Ir *check_match(Checker *c, const Node *node, Type *expected);
