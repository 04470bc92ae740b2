// Source files, and places in them.
#pragma once

#include <stdbool.h>

#include "base/list.h"

enum { MAX_SOURCE_SIZE = 64 * 1024 * 1024 };

typedef struct {
    int characters, utf16_units;
} TextCount;

typedef struct {
    const char *path; // as messages show it
    const char *text; // UTF-8, terminated, without a byte order mark
    int length;
    bool is_library;
    LIST(int) line_starts;
    TextCount *milestones; // counts at even steps through the text, if it has a long line
} Source;

// The bytes from `start` up to `end`. Code that has no place has a NULL source.
typedef struct {
    const Source *source;
    int start, end;
} Span;

// Both count from 1. A column counts characters, and a tab is one.
typedef struct {
    int line, column;
} Position;

// `text` must be terminated, and live as long as the arena.
Source *source_create(Arena *arena, const char *path, const char *text, int length);
int source_line(const Source *source, int offset);
Position source_position(const Source *source, int offset);
// Where a line's text ends, before its line break.
int source_line_end(const Source *source, int line);
TextCount source_count(const Source *source, int start, int end);

// "file:line:column"
const char *span_describe(Arena *arena, Span span);
// A terminated copy of what a span covers.
const char *span_text(Arena *arena, Span span);

// Code that has no place is neither.
static inline bool in_library(Span span) {
    return span.source && span.source->is_library;
}

static inline bool in_users_code(Span span) {
    return span.source && !span.source->is_library;
}

static inline bool same_span(Span a, Span b) {
    return a.source == b.source && a.start == b.start && a.end == b.end;
}
