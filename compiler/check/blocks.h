#pragma once

#include "check/checker.h"

void declare_statements(Checker *c, NodeList statements);
void check_statements(Checker *c, NodeList statements, Type *expected, Ir *block);
Ir *check_block(Checker *c, NodeList statements, Span span, Type *expected);
Ir *use_variable(Checker *c, Symbol *symbol, Span span);
void check_declared(Checker *c, Symbol *symbol);
void finish_parsing(Checker *c, Symbol *symbol);
void settle_symbol(Checker *c, Symbol *symbol);
