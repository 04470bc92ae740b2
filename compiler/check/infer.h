#pragma once

#include "check/checker.h"

typedef enum {
    BOUND_NOT,
    BOUND_WISHED,  // by the expected result; any argument may overrule it
    BOUND_LOOSELY, // by an argument, which can still be converted
    BOUND_EXACTLY,
} Firmness;

// The type arguments of one generic callable, as far as they are known.
typedef struct {
    Symbol *symbol;
    Type *types[MAX_TYPE_PARAMETERS];
    uint8_t firmness[MAX_TYPE_PARAMETERS];
} Inference;

int type_parameter_index(const Symbol *symbol, const Node *type); // -1 if it is not one
void infer_from(Checker *c, Inference *inference, const Node *pattern, Type *type,
                Firmness firmness);
void infer_from_result(Checker *c, Inference *inference, Type *expected);
bool infer_bound(Checker *c, Inference *inference, int index, bool may_take_element);
bool infer_bounds(Checker *c, Inference *inference, bool may_take_element);
// A pattern's type so far, or NULL. The error type stands for a result that is not known yet.
Type *inferred_type(Checker *c, const Inference *inference, const Node *pattern);
