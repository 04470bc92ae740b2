// What stands at the place that a request asks about.
#pragma once

#include "check/index.h"
#include "lsp/features.h"

// A cursor is on a span from just before it to just after it.
static inline bool is_on(const Query *query, Span span) {
    return span.source == query->file->source && span.start <= query->offset &&
           query->offset <= span.end;
}

// The uses of the name at the cursor: one for each instance of the function that holds it.
NameUseList uses_at_cursor(const Query *query);

// The same, but for a name that is unresolved, as in an unfinished call, all that it might mean.
NameUseList meanings_at_cursor(const Query *query);

// The names in scope that are spelled so. NULL spells none.
NameUseList visible_named(const Query *query, const char *name);

// The nodes that the cursor is on, from the outermost in.
NodeList nodes_at_cursor(const Query *query);

// "a.b.c", if the node is such a chain of names; otherwise NULL.
const char *dotted_spelling(Arena *arena, const Node *node);
