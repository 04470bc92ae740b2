#pragma once

#include "check/checker.h"

Type *resolve_type(Checker *c, const Node *node);
NodeList function_type_parameters(Checker *c, const Context *context, const Node *node);
Type *resolve_value_type(Checker *c, const Node *node); // refuses Void
Type *declared_type(Checker *c, Symbol *symbol, TypeList arguments, Span span);

Type *option_of(Checker *c, Type *type, Span span);
bool is_option(const Checker *c, const Type *type);
Type *without_option(const Checker *c, Type *type); // the `T` of `T?`, or else what it is given
TypeKind code_kind(const Node *type);               // of a NODE_TYPE_CODE
bool is_array_name(const char *name);
NodeList type_parameters_of(const Symbol *symbol);
Context bind_type_parameters(Checker *c, const Symbol *symbol, TypeList arguments);
TypeList bounds_of(Checker *c, Symbol *symbol, int parameter);
bool meets_bound(Checker *c, Symbol *symbol, int parameter, const Type *type);
