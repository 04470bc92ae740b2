// Host variables that a bind can work out again from steady ones.
#pragma once

#include "ir/facts.h"

// Fills in `derived_for`, for the variables of a host function's body.
void find_derived_variables(const Ir *node);
