#pragma once

#include "ir/ir.h"

// Fills in each function's `captures`, and each variable's `is_read`.
void find_captures(Program *program, FunctionList functions);
