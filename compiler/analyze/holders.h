// Which expressions of the host may give an array that a pass writes.
#pragma once

#include "ir/lowered.h"

typedef struct Holders Holders;

// NULL if no pass writes any.
Holders *find_holders_of_written(const Lowered *lowered);

bool may_hold_written(Holders *holders, const Ir *array);
