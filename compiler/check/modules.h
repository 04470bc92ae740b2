#pragma once

#include "check/checker.h"

// The library module, outside the prelude, that has this public name, or NULL.
const char *library_module_with(Checker *c, const char *name);
