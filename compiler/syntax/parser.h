// Source text in, syntax tree out: the lexer, the context rules and the grammar, in that order.
#pragma once

#include "base/diagnostic.h"
#include "syntax/tree.h"

// Always gives a tree. After errors it holds what could be parsed, and NODE_ERROR for the rest.
// `builtin` is a keyword only if the source `is_library`.
Tree *parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
    __attribute__((returns_nonnull));
