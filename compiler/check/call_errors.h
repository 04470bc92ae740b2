#pragma once

#include "check/overloads.h"

void report_no_overload(Checker *c, const Call *call);
void report_ambiguous(Checker *c, const Call *call, const Instance *first, const Instance *second);
