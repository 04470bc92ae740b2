// A draw reads a whole array as it is then, but a value as it was at the bind.
#pragma once

#include "ir/ir.h"

// Whether some draw may come after a write to an array of this type, with no bind between them.
bool may_be_written_late(Program *program, const Type *array);
