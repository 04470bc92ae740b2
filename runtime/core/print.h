// Values as text.
#pragma once

#include "core/number.h"

// Writes a value as `print` does: a string has no quotes unless it is inside another value.
void ssc_write_value(SscBuffer *buffer, const SscType *type, const void *value,
                     SscNumberStyle style);

// The parts of the tuple that a variadic built-in gets.
static inline int ssc_argument_count(const SscType *tuple) {
    return tuple->kind == SSC_KIND_TUPLE ? tuple->count : 0;
}

// Faults if standard output cannot take what was printed.
void ssc_flush_output(void);
