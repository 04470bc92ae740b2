// What a file may name: not the private fields of another's records, nor what two imports offer.
#include "check/visibility.h"

#include "base/path.h"
#include "check/calls.h"
#include "check/errors.h"
#include "check/overloads.h"
#include "check/scope.h"

// The library counts as one file.
bool is_hidden_field(const Node *field, const Source *from) {
    const Source *home = field->span.source;
    return field->field.is_private && from != home && !(from->is_library && home->is_library);
}

static const char *home_of(Span span) {
    return in_library(span) ? "the library" : span.source->path;
}

bool refuse_hidden_field(Checker *c, const Symbol *record, int index, Span span) {
    const Node *field = record->declaration->members.items[index];
    if (!is_hidden_field(field, span.source)) return false;
    Diagnostic *error = error_at(c, span, "the field `%s` of %s is private to %s",
                                 field->field.name.text, record->name.text, home_of(field->span));
    const Symbol *function = find_callee(c, field->field.name.text);
    if (function && function->kind == SYMBOL_DEF)
        report_help(c->diagnostics, error, "there is a function, `%s(…)`", function->name.text);
    if (!in_library(field->span)) report_label(c->diagnostics, error, field->span, "declared here");
    return true;
}

static char *lower_case_first(Checker *c, const char *name) {
    char *lowered = arena_copy_text(c->arena, name, strlen(name));
    if (lowered[0] >= 'A' && lowered[0] <= 'Z') lowered[0] += 'a' - 'A';
    return lowered;
}

static void report_hidden_constructor(Checker *c, const Call *call, const Symbol *record) {
    Diagnostic *error = error_at(c, call->span, "%s has private fields, so only %s can make one",
                                 record->name.text, home_of(record->name.span));
    const Symbol *maker = find_value(c, &record->context, lower_case_first(c, record->name.text));
    if (maker && maker->kind == SYMBOL_DEF && maker->context.scope == record->context.scope &&
        !maker->declaration->is_private)
        report_help(c->diagnostics, error, "call `%s`", describe_symbol(c, maker));
    else if (!in_library(record->name.span))
        report_help(c->diagnostics, error,
                    "give those fields defaults, or make it in a function of that file");
}

bool refuse_hidden_constructor(Checker *c, const Call *call, const Symbol *symbol) {
    NodeList fields = symbol->declaration->members;
    for (int i = 0; symbol->kind == SYMBOL_RECORD && i < fields.count; i++) {
        if (fields.items[i]->field.default_value) continue;
        if (!is_hidden_field(fields.items[i], call->span.source)) continue;
        report_hidden_constructor(c, call, symbol);
        return true;
    }
    for (int i = 0; symbol->kind == SYMBOL_RECORD && i < call->arguments.count; i++) {
        int field = parameter_index(symbol, call, i);
        const Ir *value = call->arguments.items[i].value;
        if (field >= 0 && refuse_hidden_field(c, symbol, field, value->span)) return true;
    }
    return false;
}

static const Module *module_of(const Symbol *symbol) {
    return symbol->context.scope->module;
}

bool are_rival_imports(const Checker *c, const Symbol *first, const Symbol *second) {
    const Module *here = c->at.scope->module;
    return module_of(first) != module_of(second) && module_of(first) != here &&
           module_of(second) != here &&
           !(in_library(first->name.span) && in_library(second->name.span));
}

void report_rival_imports(Checker *c, Name name, const Symbol *first, const Symbol *second) {
    Diagnostic *error = error_at(c, name.span, "two imports offer `%s`: %s and %s", name.text,
                                 home_of(first->name.span), home_of(second->name.span));
    if (!in_library(first->name.span))
        report_label(c->diagnostics, error, first->name.span, "declared here");
    if (!in_library(second->name.span))
        report_label(c->diagnostics, error, second->name.span, "declared here");
    report_help(c->diagnostics, error, "rename one, or make it `private` if only its file uses it");
}

// The names that the current file's imports offer.
static const Scope *imported_names(const Checker *c) {
    return c->at.scope->module->scope->parent;
}

static bool refuse_rival(Checker *c, Name name, const Symbol *symbol, SymbolList offered) {
    EACH (other, offered) {
        if (!are_rival_imports(c, other, symbol)) continue;
        report_rival_imports(c, name, other, symbol);
        return true;
    }
    return false;
}

// Beside a function, a variable is told by its use, unless it can be called too.
bool refuse_rival_variable(Checker *c, const Symbol *symbol, Span span) {
    if (module_of(symbol) == c->at.scope->module) return false;
    const Meanings *offered = table_get(&imported_names(c)->values, symbol->name.text);
    if (!offered || !offered->variables.count) return false;
    Name name = {symbol->name.text, span};
    bool is_function = symbol->value && symbol->value->type->kind == TYPE_FUNCTION;
    return refuse_rival(c, name, symbol, offered->variables) ||
           (is_function && refuse_rival(c, name, symbol, offered->callables));
}

bool refuse_rival_type(Checker *c, Name name, const Symbol *symbol) {
    const Scope *scope = imported_names(c);
    Symbol *replaced = table_get(&scope->replaced_types, name.text);
    return replaced && table_get(&scope->types, name.text) == symbol &&
           refuse_rival(c, name, symbol, (SymbolList){&replaced, 1, 1});
}

// Whether the name, where it stands, could be taken for another type's.
static bool is_mistakable(const Checker *c, const Type *type) {
    const Symbol *meant = find_type(&c->at, type->name);
    if (meant && meant->kind == SYMBOL_ALIAS && meant->type == type) return false;
    if (meant && meant != type->declaration) return true;
    if (meant) {
        const Scope *imported = imported_names(c);
        return table_get(&imported->types, type->name) == meant &&
               table_get(&imported->replaced_types, type->name);
    }
    EACH (other, c->types->all)
        if (type->declaration && other->name && other->declaration != type->declaration &&
            same_text(other->name, type->name))
            return true;
    return false;
}

static const char *type_origin(void *checker, const Type *type) {
    Checker *c = checker;
    Span span = type->span;
    if (!is_mistakable(c, type)) return NULL;
    if (!in_users_code(span)) return "library";
    return arena_format(c->arena, "%s:%d", path_name(span.source->path),
                        source_position(span.source, span.start).line);
}

const char *describe(Checker *c, const Type *type) {
    return type_describe_apart(c->arena, type, type_origin, c);
}
