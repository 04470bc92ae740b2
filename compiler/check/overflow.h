#pragma once

#include "check/checker.h"

// Reads the finished IR.
void refuse_overflowing_constants(Checker *c);
