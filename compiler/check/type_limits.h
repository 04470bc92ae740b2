#pragma once

#include "check/checker.h"

Type *limited_type(Checker *c, Type *type, Span span); // the error type, if it is too large
bool count_instance(Checker *c, Span span);
void report_too_deep(Checker *c, Span span);
