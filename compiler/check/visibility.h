#pragma once

#include "check/overloads.h"

// Each `refuse` tells whether it reported an error.
bool is_hidden_field(const Node *field, const Source *from);
bool refuse_hidden_field(Checker *c, const Symbol *record, int index, Span span);
bool refuse_hidden_constructor(Checker *c, const Call *call, const Symbol *symbol);
bool are_rival_imports(const Checker *c, const Symbol *first, const Symbol *second);
void report_rival_imports(Checker *c, Name name, const Symbol *first, const Symbol *second);
bool refuse_rival_variable(Checker *c, const Symbol *symbol, Span span);
bool refuse_rival_type(Checker *c, Name name, const Symbol *symbol);
const char *describe(Checker *c, const Type *type); // with its origin, if the name is not enough
