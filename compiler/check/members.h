#pragma once

#include "check/checker.h"

int field_index(const Type *type, const char *name); // of a record, or -1
Ir *member_of(Checker *c, Ir *object, Name name, Span span);
Ir *swizzle_of(Checker *c, Ir *vector, Name letters, Span span);
Ir *check_part(Checker *c, const Node *node);
Ir *index_of(Checker *c, Ir *object, const Node *node);
Ir *element_of(Checker *c, Ir *array, Ir *index, Span span);
