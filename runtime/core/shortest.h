// The fewest decimal digits that read back as a given float, and of those the nearest.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The value is `digits` times ten to the `power`. The digits may end in zeros.
typedef struct {
    uint64_t digits;
    int power;
} SscDecimal;

// `x` is finite and above 0. If it `is_single`, it is taken as a 32-bit float.
SscDecimal ssc_shortest_decimal(double x, bool is_single);
