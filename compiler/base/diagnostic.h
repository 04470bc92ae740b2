// Errors as data. The command line, the language server and live reload each show them their way.
#pragma once

#include "base/source.h"
#include "base/text.h"

typedef struct {
    Span span;
    const char *message;
} Label;

typedef struct {
    Span span;
    const char *message;
    LIST(Label) labels; // one at `span` is written beside the caret; others show their own line
    const char *help;   // the remedy, or NULL
} Diagnostic;

typedef struct {
    Arena *arena;
    LIST(Diagnostic *) errors;
} Diagnostics;

// Adds an error, unless the same one is there already or there are too many. Never returns NULL.
Diagnostic *report(Diagnostics *diagnostics, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4), returns_nonnull));
void report_label(Diagnostics *diagnostics, Diagnostic *error, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void report_help(Diagnostics *diagnostics, Diagnostic *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Writes each error as `file:line:column: error: …` with its source lines, carets and help.
void diagnostics_render(const Diagnostics *diagnostics, bool colour, Text *out);
