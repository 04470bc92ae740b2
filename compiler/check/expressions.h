#pragma once

#include "check/checker.h"

Ir *check_expression(Checker *c, const Node *node, Type *expected);
Ir *check_value(Checker *c, const Node *node, Type *expected); // refuses Void
Ir *check_as(Checker *c, const Node *node, Type *type);
Ir *require_value(Checker *c, Ir *value);
Ir *check_object(Checker *c, const Node *member); // what stands before the dot
bool needs_expected_type(Checker *c, const Node *node);
Ir *discarded(Checker *c, Ir *value);
Ir *unit_value(Checker *c, Span span);
Ir *string_value(Checker *c, const char *bytes, int length, Span span);
Ir *hold(Checker *c, IrList *before, const char *name, Ir *value); // in a new variable
const char *name_for(const Ir *value, const char *otherwise);
Ir *after(Checker *c, IrList before, Ir *value);
Ir *duplicate(Checker *c, const Ir *value);
