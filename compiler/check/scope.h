#pragma once

#include "check/checker.h"

// A walk outwards through the scopes that declare a name.
typedef struct {
    const char *name;
    const Scope *next;
    int position;
    const Meanings *meanings; // of the scope that was found last
    Symbol *variable;         // the one of them that is visible, or NULL
    Symbol *later;            // the innermost variable that is declared only further on
} Search;

Scope *scope_create(Checker *c, Scope *parent, Module *module, Span span);
void scope_enter(Checker *c, Span span); // to leave it, restore `c->at`
void scope_add(Checker *c, Scope *scope, Symbol *symbol);
Symbol *symbol_create(Checker *c, SymbolKind kind, Name name, const Declaration *declaration);
Search search_from(const Context *context, const char *name);
bool search_next(Checker *c, Search *search);
Symbol *find_value(Checker *c, const Context *context,
                   const char *name); // a variable, or a first overload
Symbol *find_type(const Context *context, const char *name);
Context prelude_context(const Checker *c);
Symbol *bind_name(Checker *c, Name name, Ir *value);
Symbol *bind_variable(Checker *c, Name name, Ir *value, IrList *block);
bool is_top_level(const Context *context);
// The declared name that `a` or `a.b.c` spells, or one with no text.
Name spelled_name(Checker *c, const Node *node);
