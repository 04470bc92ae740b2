#pragma once

#include "check/overloads.h"

Ir *build_chosen_call(Checker *c, const Call *call, Instance *instance);
Ir *construct(Checker *c, Type *type, int variant, IrList fields, Span span);
