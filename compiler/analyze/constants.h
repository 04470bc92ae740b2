// The numbers and Bools that never change.
#pragma once

#include "ir/facts.h"

// Fills in `constant`, and marks the uses that shaders get as literals.
void find_constants(Program *program);
