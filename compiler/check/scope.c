// Scopes and the lookup of names.
//
// A block's scope holds all of its declarations from the start, each with the position of its
// statement. Defs and types are visible throughout. Of the variables with one name, code sees the
// latest that is declared before its own statement, whenever that code happens to be checked.
#include "check/scope.h"

#include <limits.h>

#include "check/blocks.h"
#include "check/errors.h"
#include "check/indexing.h"

Scope *scope_create(Checker *c, Scope *parent, Module *module, Span span) {
    Scope *scope = NEW(c->arena, Scope);
    *scope = (Scope){.parent = parent, .position = INT_MAX, .module = module, .span = span};
    if (c->index && span.source) PUSH(c->arena, c->index->scopes, scope);
    return scope;
}

void scope_enter(Checker *c, Span span) {
    Scope *scope = scope_create(c, c->at.scope, c->at.scope->module, span);
    scope->position = c->at.position;
    c->at.scope = scope;
    c->at.position = 0;
}

bool is_top_level(const Context *context) {
    return context->scope == context->scope->module->scope;
}

Context prelude_context(const Checker *c) {
    return (Context){.scope = c->library_prelude, .position = INT_MAX};
}

Symbol *symbol_create(Checker *c, SymbolKind kind, Name name, const Declaration *declaration) {
    Symbol *symbol = NEW(c->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name, .declaration = declaration, .context = c->at};
    if (in_library(name.span) && is_top_level(&c->at)) symbol->context.position = INT_MAX - 1;
    return symbol;
}

static Meanings *meanings_of(Checker *c, Scope *scope, const char *name) {
    const char *dot = strchr(name, '.');
    if (dot) table_entry(c->arena, &c->namespaces, name, dot - name)->value = scope;
    return table_object(c->arena, &scope->values, name, strlen(name), sizeof(Meanings));
}

static void add_callable(Checker *c, Scope *scope, const char *name, Symbol *symbol) {
    Meanings *meanings = meanings_of(c, scope, name);
    PUSH(c->arena, meanings->callables, symbol);
}

static void add_type(Checker *c, Scope *scope, Symbol *symbol) {
    Symbol *earlier = table_get(&scope->types, symbol->name.text);
    if (earlier) table_set(c->arena, &scope->replaced_types, symbol->name.text, earlier);
    table_set(c->arena, &scope->types, symbol->name.text, symbol);
}

void scope_add(Checker *c, Scope *scope, Symbol *symbol) {
    const char *name = symbol->name.text;
    if (symbol->kind == SYMBOL_VARIABLE) {
        Meanings *meanings = meanings_of(c, scope, name);
        PUSH(c->arena, meanings->variables, symbol);
        return;
    }
    if (symbol->kind == SYMBOL_VARIANT)
        add_callable(c, scope, arena_format(c->arena, "%s.%s", symbol->owner->name.text, name),
                     symbol);
    else if (symbol->kind != SYMBOL_DEF)
        add_type(c, scope, symbol);
    if (symbol->kind != SYMBOL_ENUM && symbol->kind != SYMBOL_ALIAS)
        add_callable(c, scope, name, symbol);
}

// The number of variables that are declared before a position.
static int count_before(SymbolList variables, int position) {
    int low = 0, high = variables.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (variables.items[middle]->context.position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Symbol *visible_variable(const Meanings *meanings, int position) {
    if (!meanings->variables.count) return NULL;
    if (position >= INT_MAX - 1) return LAST(meanings->variables);
    int count = count_before(meanings->variables, position);
    if (!count) return NULL;
    Symbol *variable = meanings->variables.items[count - 1];
    EACH (callable, meanings->callables) {
        int declared = callable->context.position;
        if (declared > variable->context.position && declared <= position) return NULL;
    }
    return variable;
}

Search search_from(const Context *context, const char *name) {
    return (Search){.name = name, .next = context->scope, .position = context->position};
}

bool search_next(Checker *c, Search *search) {
    size_t length = strlen(search->name);
    while (search->next) {
        Meanings *meanings = table_find(&search->next->values, search->name, length);
        int position = search->position;
        search->position = search->next->position;
        search->next = search->next->parent;
        if (!meanings) continue;
        for (int i = 0; !meanings->is_parsed && i < meanings->callables.count; i++)
            finish_parsing(c, meanings->callables.items[i]);
        meanings->is_parsed = true;
        search->meanings = meanings;
        search->variable = visible_variable(meanings, position);
        if (search->variable || meanings->callables.count) return true;
        if (!search->later) search->later = meanings->variables.items[0];
    }
    return false;
}

// A def's body may use a variable further down its block, if nothing of the user's has that name.
Symbol *find_value(Checker *c, const Context *context, const char *name) {
    Search search = search_from(context, name);
    if (!search_next(c, &search)) return search.later;
    if (search.variable) return search.variable;
    Symbol *callable = search.meanings->callables.items[0];
    bool yields = in_library(callable->name.span) && search.later && search.later->value;
    return yields ? search.later : callable;
}

Symbol *find_type(const Context *context, const char *name) {
    for (const Scope *scope = context->scope; scope; scope = scope->parent) {
        Symbol *symbol = table_get(&scope->types, name);
        if (symbol) return symbol;
    }
    return NULL;
}

// Parameters and the names in patterns stand before all statements, in a scope of their own.
static bool is_fresh(const Meanings *meanings) {
    return meanings->variables.count && meanings->variables.items[0]->context.position < 0;
}

// The symbol that was declared ahead for this name, or NULL.
static Symbol *symbol_here(Checker *c, Name name) {
    const Meanings *meanings = table_get(&c->at.scope->values, name.text);
    Symbol *found = NULL;
    if (!meanings) return NULL;
    int end = count_before(meanings->variables, c->at.position + 1);
    int start = is_fresh(meanings) ? 0 : count_before(meanings->variables, c->at.position);
    for (int i = start; i < end && !found; i++)
        if (meanings->variables.items[i]->name.span.start == name.span.start)
            found = meanings->variables.items[i];
    if (start < end && found != meanings->variables.items[start])
        report_duplicate(c, name, meanings->variables.items[start]->name.span);
    return found;
}

Symbol *bind_name(Checker *c, Name name, Ir *value) {
    Symbol *symbol = symbol_here(c, name);
    if (!symbol) {
        symbol = symbol_create(c, SYMBOL_VARIABLE, name, NULL);
        symbol->context.position = -1;
        const Meanings *meanings = table_get(&c->at.scope->values, name.text);
        bool is_duplicate = meanings && is_fresh(meanings);
        if (!is_duplicate && !same_text(name.text, "_")) scope_add(c, c->at.scope, symbol);
    }
    symbol->value = value;
    const Function *function = c->at.body->function;
    symbol->is_parameter = value->kind == IR_VARIABLE && function->parameters.count &&
                           LAST(function->parameters) == value->variable;
    settle_symbol(c, symbol);
    index_symbol(c, name.span, symbol, NULL);
    return symbol;
}

// Declares a new variable in `block`.
Symbol *bind_variable(Checker *c, Name name, Ir *value, IrList *block) {
    Variable *variable =
        variable_create(c->program, c->at.body->function, name.text, value->type, name.span);
    variable->is_global = is_top_level(&c->at);
    PUSH(c->arena, *block, ir_let(c->program, variable, value));
    return bind_name(c, name, ir_variable(c->program, variable, name.span));
}

static const char *dotted_text(Checker *c, const Node *node, int dots) {
    if (node->kind == NODE_NAME) return node->name.text;
    if (node->kind != NODE_MEMBER || dots == MAX_NAME_DOTS) return NULL;
    const char *start = dotted_text(c, node->member.object, dots + 1);
    return start ? arena_format(c->arena, "%s.%s", start, node->member.name.text) : NULL;
}

// The user's own variable hides a library namespace of the same name.
Name spelled_name(Checker *c, const Node *node) {
    if (node->kind == NODE_NAME) return node->name;
    const char *text = dotted_text(c, node, 0);
    const Symbol *symbol = text ? find_value(c, &c->at, text) : NULL;
    if (!symbol) return (Name){0};
    const Node *root = node;
    while (root->kind == NODE_MEMBER)
        root = root->member.object;
    const Symbol *hider = find_value(c, &c->at, root->name.text);
    bool is_hidden = hider && hider->value && hider->context.scope != symbol->context.scope &&
                     !(in_library(hider->name.span) && is_top_level(&hider->context));
    Span span = {node->span.source, root->name.span.start, node->member.name.span.end};
    return is_hidden ? (Name){0} : (Name){text, span};
}
