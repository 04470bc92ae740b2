#pragma once

#include "check/checker.h"

void index_symbol(Checker *c, Span span, const Symbol *symbol, const Instance *instance);
void index_type(Checker *c, Name name, const Symbol *symbol, Type *type);
void index_field(Checker *c, Span span, NameKind kind, const Node *field, Type *type);
void index_member(Checker *c, Name name, Type *object, Type *type);
void index_part(Checker *c, Name name, const Type *type, int variant, int field);
void index_variant(Checker *c, Span span, const Symbol *owner, int variant);
void index_module(Checker *c, Span span, const Module *module);
