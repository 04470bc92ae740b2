// Finds every use of a declared name, in every program that can see it.
#pragma once

#include "lsp/cursor.h"

// A declared name, in terms that hold from one compilation to the next.
typedef struct {
    const char *path;
    int start;
    const char *name;
} Target;

typedef LIST(Span) SpanList;

// Where one file spells the target, in order and without repeats.
typedef struct {
    const Analysis *analysis;
    File *file;
    SpanList spans;
} Mentions;

typedef LIST(Mentions) MentionsList;

// Its `path` is NULL if the cursor is on no declared name.
Target target_at_cursor(const Query *query);
Mentions mentions_in(const Analysis *analysis, File *file, Target target);
// One item for each file that can see the target and holds its spelling or `other_name`, even if
// it has no mention.
MentionsList find_mentions(const Query *query, Target target, const char *other_name);
