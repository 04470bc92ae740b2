// How the checker words its errors: where they point, and how declarations are shown.
#include "check/errors.h"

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

void report_duplicate(Checker *c, Name name, Span first) {
    Diagnostic *error = error_at(c, name.span, "`%s` is declared twice", name.text);
    report_label(c->diagnostics, error, first, "first declared here");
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
