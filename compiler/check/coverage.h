// Whether patterns cover all values, and whether each can still match.
#pragma once

#include "ir/ir.h"

// What a pattern tests, without its names. A tuple or record has the one variant 0, and Bool has
// the variants false and true.
typedef struct Pattern {
    enum { PATTERN_ANY, PATTERN_VARIANT, PATTERN_LITERAL } kind;
    const Type *type;
    int variant;
    const Ir *literal;
    LIST(const struct Pattern *) parts;
} Pattern;

typedef LIST(const Pattern *) PatternList;

typedef enum { COVERED, NOT_COVERED, TOO_COMPLEX } Coverage;

// Whether the `earlier` patterns match all that `pattern` does. If not, and `example` is not NULL,
// it is set to a value that they miss. The work done is taken from `budget`.
Coverage pattern_coverage(Arena *arena, PatternList earlier, const Pattern *pattern, int *budget,
                          const char **example);
