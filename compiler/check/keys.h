#pragma once

#include "check/checker.h"

void read_keys(Checker *c, Symbol *symbol);
