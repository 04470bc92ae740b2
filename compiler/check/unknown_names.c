// What an unknown name may have meant: one of another stage, file or library module, a habit from
// another language, or a near spelling.
#include "check/unknown_names.h"

#include <stdlib.h>

#include "check/errors.h"
#include "check/habits.h"
#include "check/modules.h"
#include "check/scope.h"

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

void excuse_unknown_name(Checker *c, const char *name) {
    Module *module = c->at.scope->module;
    table_set(c->arena, &module->unknown_names, name, module);
}

void report_unknown_name(Checker *c, Name name, bool is_type) {
    if (!is_type && report_skipped_variable(c, name)) return;
    // It is no news if it was missed before, or may be missing because of a faulty import.
    Module *module = c->at.scope->module;
    if (module->tree->has_errors || table_get(&module->unknown_names, name.text)) return;
    excuse_unknown_name(c, name.text);
    int error_count = c->diagnostics->errors.count;
    Diagnostic *error =
        error_at(c, name.span, "unknown %s `%s`", is_type ? "type" : "name", name.text);
    if (c->diagnostics->errors.count == error_count) return; // not shown, so not worth a search
    if (help_with_hidden_name(c, error, name.text)) return;
    const char *library = library_module_with(c, name.text);
    const char *advice = (is_type ? advice_for_type : advice_for_name)(c, name.text);
    if (!is_type && find_type(&c->at, name.text))
        report_help(c->diagnostics, error, "`%s` is a type, not a value", name.text);
    else if (library)
        report_help(c->diagnostics, error, "did you forget `import \"%s\"`?", library);
    else if (advice)
        report_help(c->diagnostics, error, "%s", advice);
    else
        help_with_near_name(c, error, name.text, is_type);
}
