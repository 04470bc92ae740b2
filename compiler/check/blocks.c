// Blocks and the declarations in them.
//
// A def's body is checked when the def is first named, or else at the end of its block. So a call
// that would read a variable before its `var` has run finds that variable still without a value.
// A def that mentions nothing pending is checked where it stands, which keeps a long chain of defs
// from nesting.
#include "check/blocks.h"

#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/foreign.h"
#include "check/functions.h"
#include "check/indexing.h"
#include "check/patterns.h"
#include "check/scope.h"
#include "check/types.h"
#include "check/visibility.h"
#include "syntax/parser.h"

static const char *last_word(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static int *pending_count(Checker *c, const Symbol *symbol) {
    const char *word = last_word(symbol->name.text);
    return table_object(c->arena, &c->pending, word, strlen(word), sizeof(int));
}

static void set_pending(Checker *c, Symbol *symbol, bool is_pending) {
    if (symbol->is_pending != is_pending) *pending_count(c, symbol) += is_pending ? 1 : -1;
    symbol->is_pending = is_pending;
}

void settle_symbol(Checker *c, Symbol *symbol) {
    set_pending(c, symbol, false);
}

typedef struct {
    const Table *pending;
    NodeList parameters;
    bool found;
} PendingScan;

static void scan_name(PendingScan *scan, const char *name) {
    const int *count = table_get(scan->pending, name);
    if (!count || !*count) return;
    EACH (parameter, scan->parameters)
        if (same_text(parameter->field.name.text, name)) return;
    scan->found = true;
}

static void scan_node(void *context, Node *node) {
    PendingScan *scan = context;
    for (; node->kind == NODE_BINARY && !scan->found; node = node->operation.left) {
        scan_name(scan, node->operation.symbol.text);
        scan_node(scan, node->operation.right);
    }
    if (scan->found) return;
    if (node->kind == NODE_NAME) scan_name(scan, node->name.text);
    if (node->kind == NODE_MEMBER) scan_name(scan, node->member.name.text);
    if (node->kind == NODE_UNARY || node->kind == NODE_ASSIGN)
        scan_name(scan, node->operation.symbol.text);
    node_each_child(node, scan_node, scan);
}

static void check_if_ready(Checker *c, Symbol *symbol, const Node *statement) {
    PendingScan scan = {.pending = &c->pending};
    if (symbol->kind == SYMBOL_DEF) scan.parameters = symbol->declaration->members;
    set_pending(c, symbol, false);
    node_each_child(statement, scan_node, &scan);
    if (scan.found)
        set_pending(c, symbol, true);
    else
        check_declared(c, symbol);
}

static Name member_name(const Node *member) {
    if (member->kind == NODE_VARIANT) return member->declaration->name;
    return member->kind == NODE_FIELD ? member->field.name : member->type_parameter.name;
}

static void refuse_duplicate_members(Checker *c, NodeList members) {
    Table seen = {0};
    if (members.count < 2 || in_library(members.items[0]->span)) return;
    EACH (member, members) {
        Name name = member_name(member);
        const Node *first = table_get(&seen, name.text);
        if (first) report_duplicate(c, name, member_name(first).span);
        table_set(c->arena, &seen, name.text, member);
    }
}

static Symbol *declare(Checker *c, SymbolKind kind, Name name, const Declaration *declaration,
                       Symbol *owner) {
    Symbol *symbol = symbol_create(c, kind, name, declaration);
    Scope *scope = c->at.scope;
    symbol->owner = owner;
    if (kind == SYMBOL_RECORD || kind == SYMBOL_ENUM || kind == SYMBOL_ALIAS) {
        const Symbol *first = table_get(&scope->types, name.text);
        if (first) report_duplicate(c, name, first->name.span);
    }
    scope_add(c, scope, symbol);
    if (is_top_level(&c->at)) PUSH(c->arena, scope->module->symbols, symbol);
    if (!in_library(name.span) && kind <= SYMBOL_RECORD) set_pending(c, symbol, true);
    if (!declaration->deferred) read_builtin_keys(c, symbol);
    if (kind != SYMBOL_DEF) refuse_duplicate_members(c, declaration->members);
    refuse_duplicate_members(c, declaration->type_parameters);
    return symbol;
}

static void declare_pattern(Checker *c, const Node *pattern, const Declaration *declaration) {
    if (pattern->kind == NODE_NAME && !same_text(pattern->name.text, "_"))
        declare(c, SYMBOL_VARIABLE, pattern->name, declaration, NULL);
    if (pattern->kind == NODE_NAMED) declare_pattern(c, pattern->named.value, declaration);
    if (pattern->kind != NODE_TUPLE && pattern->kind != NODE_CALL) return;
    NodeList parts = pattern->kind == NODE_TUPLE ? pattern->items : pattern->call.arguments;
    EACH (part, parts)
        declare_pattern(c, part, declaration);
}

static Symbol *declare_enum(Checker *c, const Declaration *declaration) {
    Symbol *owner = declare(c, SYMBOL_ENUM, declaration->name, declaration, NULL);
    for (int i = 0; i < declaration->members.count; i++) {
        const Declaration *variant = declaration->members.items[i]->declaration;
        declare(c, SYMBOL_VARIANT, variant->name, variant, owner)->variant = i;
    }
    return owner;
}

static void check_modifiers(Checker *c, const Node *statement) {
    Declaration *declaration = statement->declaration;
    Span span = declaration->name.text ? declaration->name.span : statement->span;
    if ((declaration->is_export || declaration->is_private) && !is_top_level(&c->at))
        error_at(c, span, "only a top-level declaration can be `%s`",
                 declaration->is_export ? "export" : "private");
    if ((declaration->is_export || declaration->is_extern) && declaration->type_parameters.count)
        error_at(c, span, "an `%s` declaration cannot have type parameters",
                 declaration->is_export ? "export" : "extern");
    if (declaration->type_parameters.count > MAX_TYPE_PARAMETERS) {
        error_at(c, span, "`%s` has more than %d type parameters", declaration->name.text,
                 MAX_TYPE_PARAMETERS);
        declaration->type_parameters.count = MAX_TYPE_PARAMETERS;
    }
}

void finish_parsing(Checker *c, Symbol *symbol) {
    if (!symbol->outline || !symbol->declaration->deferred) return;
    parse_deferred(symbol->outline);
    symbol->declaration = symbol->outline->declaration;
    symbol->outline = NULL;
    read_builtin_keys(c, symbol);
}

static void declare_statement(Checker *c, Node *statement) {
    const Declaration *declaration = statement->declaration;
    Name name = declaration->name;
    check_modifiers(c, statement);
    switch (statement->kind) {
    case NODE_DEF: declare(c, SYMBOL_DEF, name, declaration, NULL)->outline = statement; break;
    case NODE_RECORD: declare(c, SYMBOL_RECORD, name, declaration, NULL); break;
    case NODE_ALIAS: declare(c, SYMBOL_ALIAS, name, declaration, NULL); break;
    case NODE_ENUM: declare_enum(c, declaration); break;
    default:
        if (declaration->pattern)
            declare_pattern(c, declaration->pattern, declaration);
        else if (!same_text(name.text, "_"))
            declare(c, SYMBOL_VARIABLE, name, declaration, NULL);
    }
}

void declare_statements(Checker *c, NodeList statements) {
    for (c->at.position = 0; c->at.position < statements.count; c->at.position++) {
        Node *statement = statements.items[c->at.position];
        if (is_declaration(statement)) declare_statement(c, statement);
    }
}

// The symbol of a def or type in the current scope.
static Symbol *symbol_of(Checker *c, const Node *statement) {
    const char *name = statement->declaration->name.text;
    if (statement->kind != NODE_DEF) return table_get(&c->at.scope->types, name);
    const Meanings *meanings = table_get(&c->at.scope->values, name);
    int i = 0;
    while (meanings->callables.items[i]->declaration != statement->declaration)
        i++;
    return meanings->callables.items[i];
}

static Ir *initial_value(Checker *c, const Declaration *declaration) {
    if (declaration->type)
        return check_as(c, declaration->value, resolve_value_type(c, declaration->type));
    Ir *value = check_value(c, declaration->value, NULL);
    if (stands_for_element(c, value)) return vertex_element(c, value);
    if (value->type->kind != TYPE_NEVER) return value;
    error_at(c, value->span, "this never gives a value, so the variable has no type");
    return error_value(c, value->span);
}

static void check_var(Checker *c, const Declaration *declaration, Ir *block) {
    if (declaration->is_extern || declaration->is_builtin) {
        Context after_it = c->at;
        after_it.position++;
        check_declared(c, find_value(c, &after_it, declaration->name.text));
        return;
    }
    Ir *value = initial_value(c, declaration);
    if (declaration->pattern) {
        Ir *whole = hold(c, &block->operands, "whole", value);
        bind_pattern(c, declaration->pattern, whole, &block->operands, NULL);
        return;
    }
    bind_variable(c, declaration->name, value, &block->operands);
}

static Variable *initialize_library_variable(Checker *c, Symbol *symbol) {
    Ir *value = initial_value(c, symbol->declaration);
    Variable *variable = variable_create(c->program, c->setup.function, symbol->name.text,
                                         value->type, symbol->name.span);
    variable->is_global = true;
    PUSH(c->arena, c->library_setup, ir_let(c->program, variable, value));
    return variable;
}

// Variables of the library, and those of C, get their value when they are first named.
static void check_lazy_variable(Checker *c, Symbol *symbol) {
    bool is_lazy =
        symbol->builtin || (in_library(symbol->name.span) && is_top_level(&symbol->context));
    if (!is_lazy || symbol->progress != UNCHECKED) return;
    Context outer = c->at;
    c->at = symbol->context;
    symbol->progress = CHECKING;
    Variable *variable = symbol->builtin ? declare_foreign_variable(c, symbol)
                                         : initialize_library_variable(c, symbol);
    symbol->value = ir_variable(c->program, variable, variable->span);
    symbol->progress = CHECKED;
    settle_symbol(c, symbol);
    index_symbol(c, symbol->name.span, symbol, NULL);
    c->at = outer;
}

static void report_early_use(Checker *c, const Symbol *symbol, Span span) {
    const char *name = symbol->name.text;
    const Context *declared = &symbol->context;
    Diagnostic *error = error_at(c, span, "`%s` is used before it has a value", name);
    report_label(c->diagnostics, error, symbol->name.span, "it gets its value here");
    if (c->at.body->function->kind == FUNCTION_DEF && declared->body != c->at.body)
        report_help(c->diagnostics, error, "`%s` is needed before that; move `var %s` further up",
                    c->at.body->function->name, name);
    else if (declared->body != c->at.body && span.start > symbol->name.span.start)
        report_help(c->diagnostics, error, "a function that calls itself is declared with `def`");
    else
        report_help(c->diagnostics, error, "move `var %s` further up", name);
}

Ir *use_variable(Checker *c, Symbol *symbol, Span span) {
    if (!symbol->value) check_lazy_variable(c, symbol);
    if (refuse_rival_variable(c, symbol, span)) return error_value(c, span);
    if (!symbol->value) {
        report_early_use(c, symbol, span);
        return error_value(c, span);
    }
    index_symbol(c, span, symbol, NULL);
    Ir *value = duplicate(c, symbol->value);
    value->span = span;
    return read_stored(c, value);
}

static void refuse_same_parameters(Checker *c, const Instance *instance) {
    const Symbol *symbol = instance->symbol;
    const Meanings *meanings = table_get(&symbol->context.scope->values, symbol->name.text);
    TypeList own = instance->parameters;
    EACH (other, meanings->callables) {
        if (other == symbol) return;
        if (other->kind != SYMBOL_DEF || type_parameters_of(other).count) continue;
        TypeList theirs = instance_of(c, other, (TypeList){0}, other->name.span)->parameters;
        bool is_same = theirs.count == own.count;
        for (int i = 0; i < own.count && is_same; i++)
            is_same = own.items[i] == theirs.items[i] && !is_error(own.items[i]);
        if (!is_same || in_library(symbol->name.span)) continue;
        Diagnostic *error =
            error_at(c, symbol->name.span, "`%s` is declared twice with the same parameter types",
                     symbol->name.text);
        report_label(c->diagnostics, error, other->name.span, "first declared here");
        return;
    }
}

static void export_type(Checker *c, Type *type) {
    EACH (exported, c->program->exported_types)
        if (exported == type) return;
    PUSH(c->arena, c->program->exported_types, type);
}

// Checks what can be checked of a declaration that nothing may ever name.
void check_declared(Checker *c, Symbol *symbol) {
    Span span = symbol->name.span;
    Instance *instance = NULL;
    finish_parsing(c, symbol);
    if (symbol->progress == CHECKED && symbol->kind == SYMBOL_DEF) return;
    if (symbol->kind == SYMBOL_VARIABLE) {
        check_lazy_variable(c, symbol);
        return;
    }
    bool is_generic = type_parameters_of(symbol).count;
    if (symbol->kind == SYMBOL_DEF) {
        symbol->progress = CHECKED;
        if (!is_generic) instance = instance_of(c, symbol, (TypeList){0}, span);
        if (instance && !symbol->intrinsic) function_of(c, instance, span);
        if (instance) refuse_same_parameters(c, instance);
    } else if (!is_generic && symbol->kind != SYMBOL_VARIANT) {
        Type *type = declared_type(c, symbol, (TypeList){0}, span);
        if (symbol->declaration->is_export) export_type(c, type);
    }
    settle_symbol(c, symbol);
    index_symbol(c, span, symbol, instance);
}

static void check_directive(Checker *c, const Node *node) {
    if (!is_top_level(&c->at))
        error_at(c, node->span, "`%s` must stand at the top level of a file",
                 node->kind == NODE_IMPORT ? "import" : "extern");
    else if (node->kind == NODE_EXTERN)
        check_extern_directive(c, node);
}

// Adds the statement's IR to the block, and gives its type.
static Type *check_statement(Checker *c, const Node *node, Type *expected, Ir *block) {
    if (node->kind == NODE_VAR) {
        check_var(c, node->declaration, block);
    } else if (node->kind == NODE_DEF || node->kind == NODE_RECORD) {
        check_if_ready(c, symbol_of(c, node), node);
    } else if (node->kind == NODE_IMPORT || node->kind == NODE_EXTERN) {
        check_directive(c, node);
    } else if (!is_declaration(node)) {
        if (!expected && node == c->at.body->tail && needs_expected_type(c, node))
            expected = hint_from_returns(c);
        Ir *value = check_expression(c, node, expected);
        ir_add(c->program, block, value);
        return value->type;
    }
    return c->types->unit;
}

void check_statements(Checker *c, NodeList statements, Type *expected, Ir *block) {
    Type *unit = c->types->unit, *type = unit;
    for (int i = 0; i < statements.count; i++) {
        c->at.position = i;
        bool is_last = i + 1 == statements.count;
        type = check_statement(c, statements.items[i], is_last ? expected : unit, block);
    }
    block->type = expected == unit && type->kind != TYPE_NEVER ? unit : type;
    EACH (statement, statements) {
        if (!is_declaration(statement) || statement->kind == NODE_VAR) continue;
        Symbol *symbol = symbol_of(c, statement);
        check_declared(c, symbol);
        if (type_parameters_of(symbol).count && !in_library(statement->span))
            PUSH(c->arena, c->generics, ((Generic){symbol, statement}));
    }
}

Ir *check_block(Checker *c, NodeList statements, Span span, Type *expected) {
    Context outer = c->at;
    Ir *block = ir_create(c->program, IR_BLOCK, c->types->unit, span);
    scope_enter(c, span);
    declare_statements(c, statements);
    check_statements(c, statements, expected, block);
    c->at = outer;
    return block;
}
