// Indices in a pass that move in even steps with its round, such as `y * width + x`. One is kept as
// a sum of products, so that two ways of writing it compare equal.
#pragma once

#include "lower/lowerer.h"

enum { AFFINE_TERMS = 12, AFFINE_FACTORS = 3, NO_AXIS = 0 };

typedef struct {
    int32_t times;
    int axis;                          // as in Builtin, if the round on it is a factor
    const Ir *factors[AFFINE_FACTORS]; // Ints of the host, as the shader reads them; then NULL
} Term;

typedef struct {
    Term terms[AFFINE_TERMS];
    int count;
} Affine;

// Gives false if lowered code is not of that kind.
bool affine_of(const Lowerer *l, const Ir *code, Affine *affine);

// In a pass, such code is put in place of the variable or parameter that it is given to.
bool is_kept_as_written(const Lowerer *l, const Ir *code);

// Whether the two always differ by one number, which is then `*gap`.
bool affine_gap(const Affine *a, const Affine *b, int32_t *gap);
bool affine_equal(const Affine *a, const Affine *b);

// Whether its step on an axis is a literal, which is then `*step`.
bool affine_step(const Affine *affine, int axis, int32_t *step);

// That step as the host works it out. With NO_AXIS, it is the index at round 0.
Ir *affine_step_on_host(Lowerer *host, const Affine *affine, int axis, Span span);

// A call such as `width // 2` is the same in every round, so the host makes it, and it can be a
// factor. NULL for any other call.
Origin *as_factor(Lowerer *l, const Ir *call, const Value *arguments);
