#pragma once

#include "check/overloads.h"

// Each gives NULL if it has nothing to say.
const char *advice_for_name(Checker *c, const char *name);
const char *advice_for_type(Checker *c, const char *name);
const char *advice_for_operator(Checker *c, const char *symbol, Type *left, Type *right);
const char *advice_for_call(Checker *c, const Call *call);
