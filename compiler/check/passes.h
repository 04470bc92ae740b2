// `compute < … >`. Each of its loops becomes an IR_PASS, whose function is one round.
#pragma once

#include "check/checker.h"

Ir *check_compute(Checker *c, const Node *node);
