// Numbers as text, the same in every locale.
#pragma once

#include "core/buffer.h"

typedef struct {
    int decimals; // or -1 for as many as it takes
    bool has_plus, is_hexadecimal;
} SscNumberStyle;

#define SSC_PLAIN_NUMBERS ((SscNumberStyle){.decimals = -1})

// Writes a value of any of the integer and float types.
void ssc_write_number(SscBuffer *buffer, const SscType *type, const void *value,
                      SscNumberStyle style);
