// The keys of a `builtin` declaration that tell of the ranges of numbers.
#pragma once

#include "ir/ir.h"

// The items of "a, b, c".
StringList split_list(Arena *arena, const char *text);

// These give false if the text is not understood.
bool read_range(Arena *arena, Builtin *builtin, const char *text);
bool read_demands(Arena *arena, DemandList *demands, const char *text);
