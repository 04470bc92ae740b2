#pragma once

#include "check/checker.h"

Instance *instance_of(Checker *c, Symbol *symbol, TypeList type_arguments, Span span);
Function *function_of(Checker *c, Instance *instance, Span span);
void check_body(Checker *c, Body *body, const Node *node);
void enter_body(Checker *c, Body *body, Span span);
void add_parameter(Checker *c, Name name, Type *type, bool is_inout);
Type *hint_from_returns(Checker *c); // or NULL
Ir *check_return(Checker *c, const Node *node);
void report_unknown_result(Checker *c, const Instance *instance, Span span);
