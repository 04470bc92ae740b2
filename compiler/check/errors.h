#pragma once

#include "check/checker.h"

// An error inside a library function is reported at the user's call.
Diagnostic *error_at(Checker *c, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4), returns_nonnull));
// Reports only the first limit that a program passes.
void error_over_limit(Checker *c, Span span, const char *message, const char *help);
Ir *error_value(Checker *c, Span span);
const char *source_text(Checker *c, Span span);
const char *describe_symbol(Checker *c, const Symbol *symbol);
const char *plural(int count);
void report_duplicate(Checker *c, Name name, Span first);
void sort_errors(Checker *c);
