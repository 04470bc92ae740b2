#pragma once

#include "check/checker.h"

enum { NO_CONVERSION = -1 };

// Where an array may stand for the current vertex's element.
typedef enum { ELEMENTS_NEVER, ELEMENTS_AS_LAST_RESORT, ELEMENTS_FREELY } ElementRule;

ElementRule element_rule(const Checker *c);
bool stands_for_element(const Checker *c, const Ir *value);
Ir *vertex_element(Checker *c, Ir *array);
int conversion_cost(Checker *c, Type *from, Type *to, bool may_take_element);
bool converts(Checker *c, Type *from, Type *to);
Ir *coerce(Checker *c, Ir *value, Type *type); // reports a value that does not convert
Diagnostic *report_mismatch(Checker *c, const Ir *value, Type *type);
void help_with_mismatch(Checker *c, Diagnostic *error, Type *found, Type *wanted);
Type *common_type(Checker *c, Type *a, Type *b); // or NULL
Type *type_when_read(Type *type);
Type *vector_part(const Checker *c, Type *number); // Int or Float32, or NULL
Ir *read_stored(Checker *c, Ir *value);
Ir *without_reading(Ir *value);
