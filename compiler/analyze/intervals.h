// Arithmetic on intervals, as a shader does it on the numbers in them.
#pragma once

#include "ir/ir.h"

enum { MOST_OPERANDS = 3 }; // of a built-in that has a rule

// All that a number of this type, or a part of this vector, can be.
Interval interval_of_type(const Type *type);

// What becomes of the exact results in `interval` when they are held in that type.
Interval interval_as(Interval interval, const Type *type);

// Of one part of a built-in's result, by its `op` or its `range`. With `is_square`, both operands
// are the same number.
Interval interval_of_call(const Ir *call, const Interval *operands, bool is_square);

Interval interval_sum(Interval a, Interval b);
