#pragma once

#include "check/checker.h"

// Reads the finished IR.
void refuse_lost_writes(Checker *c);
