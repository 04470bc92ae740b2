// Which parts of a vertex stage's values may differ between the vertices of one draw.
//
// The others are not interpolated. Interpolation would blur them, and a driver leaves it out only
// where it sees a constant or a uniform, so a merged draw would differ from a single one.
#pragma once

#include "ir/lowered.h"

// Bit N stands for a value's Nth number. In a value of more than 64, all bits are alike.
typedef uint64_t Parts;

typedef struct PerVertex PerVertex;

// Follows the lowered statements of a vertex stage to their end.
PerVertex *find_per_vertex(Arena *arena, const Ir *block);

// Of an expression that stands there.
Parts parts_per_vertex(PerVertex *state, const Ir *code);
