#pragma once

#include "check/overloads.h"

Ir *check_array(Checker *c, const Call *call);
Ir *build_intrinsic(Checker *c, const Call *call, const Instance *instance);
