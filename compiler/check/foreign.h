#pragma once

#include "check/checker.h"

void read_builtin_keys(Checker *c, Symbol *symbol);
Type *declare_handle(Checker *c, Symbol *symbol);
Variable *declare_foreign_variable(Checker *c, Symbol *symbol);
void check_extern_signature(Checker *c, const Instance *instance);
void check_extern_directive(Checker *c, const Node *node);
