// Source text in, syntax tree out: the lexer, the context rules and the grammar, in that order.
#pragma once

#include "syntax/tree.h"

// Always gives a tree. After errors it holds what could be parsed, and NODE_ERROR for the rest.
// `builtin` is a keyword only if the source `is_library`.
Tree *parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
    __attribute__((returns_nonnull));

// For the library, of which a program uses little. The same as `parse`, except that a top-level
// NODE_DEF has only its name, `is_private` and `is_builtin` until it is given to `parse_deferred`.
Tree *parse_outline(Arena *arena, const Source *source, Diagnostics *diagnostics)
    __attribute__((returns_nonnull));

// Completes a declaration in place. Does nothing to one that is complete.
void parse_deferred(Node *declaration);
