// How the checker words its errors: where they point, how declarations are shown, and which near
// name is suggested.
#include <stdlib.h>

#include "check/checker.h"

Diagnostic *error_at(Checker *c, Span span, const char *format, ...) {
    Text message = {.arena = c->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    if (!in_library(span) || !c->user_site.source)
        return report(c->diagnostics, span, "%s", text_string(&message));

    EACH (earlier, c->diagnostics->errors)
        if (earlier->span.source == c->user_site.source &&
            earlier->span.start == c->user_site.start)
            return NEW(c->arena, Diagnostic);
    Diagnostic *error = report(c->diagnostics, c->user_site, "%s", text_string(&message));
    report_label(c->diagnostics, error, span, "the library needs it here");
    return error;
}

void error_over_limit(Checker *c, Span span, const char *message, const char *help) {
    if (!c->is_over_limit)
        report_help(c->diagnostics, error_at(c, span, "%s", message), "%s", help);
    c->is_over_limit = true;
}

Ir *error_value(Checker *c, Span span) {
    return ir_create(c->program, IR_ZERO, c->types->error, span);
}

const char *describe(Checker *c, const Type *type) {
    return type_describe(c->arena, type);
}

const char *source_text(Checker *c, Span span) {
    return span_text(c->arena, span);
}

const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void append_list(Checker *c, Text *out, const char *open, NodeList items,
                        const char *close) {
    text_append(out, open);
    for (int i = 0; i < items.count; i++)
        text_format(out, "%s%s", i ? ", " : "", source_text(c, items.items[i]->span));
    text_append(out, close);
}

// A def, record or variant as its declaration spells it: `f{T}(a: T): Int`.
const char *describe_symbol(Checker *c, const Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    Text out = {.arena = c->arena};
    bool is_operator = strchr("+-*/%&|^<>=!~", symbol->name.text[0]);
    text_format(&out, is_operator ? "(%s)" : "%s", symbol->name.text);
    if (declaration->type_parameters.count)
        append_list(c, &out, "{", declaration->type_parameters, "}");
    if (symbol->kind != SYMBOL_VARIANT || declaration->members.count)
        append_list(c, &out, "(", declaration->members, ")");
    if (declaration->type) text_format(&out, ": %s", source_text(c, declaration->type->span));
    return text_string(&out);
}

enum { LONGEST_SUGGESTION = 64 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (!i || !j) continue;
            int replace = cost[i - 1][j - 1] + (fold_case(a[i - 1]) != fold_case(b[j - 1]));
            cost[i][j] = smaller(replace, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    int wanted = (int)strlen(suggestion->wanted), offered = (int)strlen(name);
    int allowed = smaller(wanted / 3, 3);
    if (wanted > LONGEST_SUGGESTION || offered > LONGEST_SUGGESTION) return;
    if (abs(wanted - offered) > allowed || same_text(name, suggestion->wanted)) return;
    int distance = edit_distance(suggestion->wanted, wanted, name, offered);
    if (distance > allowed || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = name;
    suggestion->distance = distance;
}

bool suggestion_help(Checker *c, Diagnostic *error, const Suggestion *suggestion) {
    if (suggestion->best)
        report_help(c->diagnostics, error, "did you mean `%s`?", suggestion->best);
    return suggestion->best;
}

static void offer_keys(Suggestion *suggestion, const Table *table) {
    for (int i = 0; i < table->capacity; i++)
        if (table->entries[i].key) suggestion_offer(suggestion, table->entries[i].key);
}

static void help_with_near_name(Checker *c, Diagnostic *error, const char *name, bool is_type) {
    Suggestion suggestion = {.wanted = name};
    for (const Scope *scope = c->at.scope; scope; scope = scope->parent)
        if (name[1] || (scope != c->prelude && scope != c->library_prelude)) // `x` is not Key.X
            offer_keys(&suggestion, is_type ? &scope->types : &scope->values);
    if (is_type) {
        suggestion_offer(&suggestion, "Array");
        EACH (type, c->types->all)
            if (type->name && !type->declaration) suggestion_offer(&suggestion, type->name);
    }
    suggestion_help(c, error, &suggestion);
}

// The name may belong to another of the user's files.
static bool help_with_hidden_name(Checker *c, Diagnostic *error, const char *name) {
    EACH (module, c->load_order) {
        const char *path = module->tree->source->path;
        if (module->tree->source->is_library || module == c->at.scope->module) continue;
        EACH (symbol, module->symbols) {
            if (!same_text(symbol->name.text, name)) continue;
            report_label(c->diagnostics, error, symbol->name.span, "declared here");
            if (symbol->declaration->is_private)
                report_help(c->diagnostics, error, "it is private to %s", path);
            else
                report_help(c->diagnostics, error, "import %s in this file too", path);
            return true;
        }
    }
    return false;
}

static bool report_skipped_variable(Checker *c, Name name) {
    for (const Context *inside = c->at.escaped_by; inside; inside = inside->escaped_by) {
        const Symbol *symbol = find_value(c, inside, name.text);
        if (!symbol) continue;
        Diagnostic *error =
            error_at(c, name.span, "`%s` belongs to a later stage than this code", name.text);
        report_label(c->diagnostics, error, name.span, "this runs before the quote does");
        report_label(c->diagnostics, error, symbol->name.span, "it lives inside the quote");
        report_help(c->diagnostics, error,
                    "declare it outside the quote, or use it in open code: `$[ … $<%s> ]`",
                    name.text);
        return true;
    }
    return false;
}

void report_duplicate(Checker *c, Name name, Span first) {
    Diagnostic *error = error_at(c, name.span, "`%s` is declared twice", name.text);
    report_label(c->diagnostics, error, first, "first declared here");
}

void report_unknown_name(Checker *c, Name name, bool is_type) {
    if (!is_type && report_skipped_variable(c, name)) return;
    // It is no news if it was missed before, or may be missing because of a faulty import.
    Module *module = c->at.scope->module;
    if (module->tree->has_errors || table_get(&module->unknown_names, name.text)) return;
    table_set(c->arena, &module->unknown_names, name.text, module);
    int error_count = c->diagnostics->errors.count;
    Diagnostic *error =
        error_at(c, name.span, "unknown %s `%s`", is_type ? "type" : "name", name.text);
    if (c->diagnostics->errors.count == error_count) return; // not shown, so not worth a search
    if (help_with_hidden_name(c, error, name.text)) return;
    const char *library = library_module_with(c, name.text);
    const char *advice = is_type ? NULL : advice_for_name(c, name.text);
    if (!is_type && find_type(&c->at, name.text))
        report_help(c->diagnostics, error, "`%s` is a type, not a value", name.text);
    else if (library)
        report_help(c->diagnostics, error, "did you forget `import \"%s\"`?", library);
    else if (advice)
        report_help(c->diagnostics, error, "%s", advice);
    else
        help_with_near_name(c, error, name.text, is_type);
}

// Bodies are checked on demand, but errors are read from the top of a file down.
void sort_errors(Checker *c) {
    Diagnostic **errors = c->diagnostics->errors.items;
    for (int i = 1; i < c->diagnostics->errors.count; i++) {
        for (int j = i; j > 0; j--) {
            Diagnostic *first = errors[j - 1], *second = errors[j];
            if (first->span.source != second->span.source) break;
            if (first->span.start <= second->span.start) break;
            errors[j - 1] = second;
            errors[j] = first;
        }
    }
}
