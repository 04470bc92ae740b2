#pragma once

#include "check/checker.h"

void check_unused_generics(Checker *c);
