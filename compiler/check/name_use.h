#pragma once

#include "check/checker.h"

NameUse use_of(Checker *c, const Symbol *symbol, const Instance *instance);
NameUse primitive_use(Checker *c, const char *name, Type *type);
NameUse field_use(Checker *c, const char *name, const Node *field, Type *type);
const Node *field_node(const Type *record, int index); // NULL for -1
