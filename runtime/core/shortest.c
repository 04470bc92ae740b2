// Raffaello Giulietti's method, "The Schubfach way to render doubles". The float and the two ends
// of what rounds to it are scaled by a power of ten, such that the interval holds one or two whole
// numbers but at most one multiple of ten.
#include "core/shortest.h"

#include <float.h>
#include <string.h>

__extension__ typedef unsigned __int128 Wide;

enum { LEAST_POWER = -292, GREATEST_POWER = 324 };

// Ten to the greatest power fits, and dividing by ten to the least leaves more than 128 bits.
enum { LIMBS = 36 };

// The leading 128 bits of ten to a power, plus 1. A table of all would add 10 KB to each page.
static Wide work_out_scale(int power) {
    uint32_t limbs[LIMBS] = {0}; // the lowest first
    limbs[power < 0 ? LIMBS - 1 : 0] = 1;
    for (int i = 0; i < power; i++)
        for (uint64_t limb = 0, carry = 0; limb < LIMBS; limb++, carry >>= 32)
            limbs[limb] = (uint32_t)(carry += limbs[limb] * (uint64_t)10);
    for (int i = 0; i > power; i--)
        for (uint64_t limb = LIMBS, rest = 0; limb-- > 0; rest %= 10)
            limbs[limb] = (uint32_t)((rest = rest << 32 | limbs[limb]) / 10);
    Wide leading = 0;
    for (int bit = 32 * LIMBS - 1; !(leading >> 127); bit--)
        leading = leading << 1 | (bit >= 0 && limbs[bit / 32] >> bit % 32 & 1);
    return leading + 1;
}

static Wide scale_for(int power) {
    static Wide known[GREATEST_POWER - LEAST_POWER + 1];
    Wide *scale = &known[power - LEAST_POWER];
    if (!*scale) *scale = work_out_scale(power);
    return *scale;
}

// The product's whole part, made odd if it has a fraction too.
static uint64_t scaled(Wide scale, uint64_t number) {
    Wide product = (scale >> 64) * number + ((Wide)(uint64_t)scale * number >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

typedef struct {
    uint64_t significand;
    int exponent;       // of two
    bool is_near_below; // the float below is half as far as the one above
} Binary;

static Binary split(uint64_t bits, int fraction_bits, int least_exponent) {
    uint64_t hidden = (uint64_t)1 << fraction_bits, fraction = bits & (hidden - 1);
    int biased = (int)(bits >> fraction_bits);
    if (!biased) return (Binary){fraction, least_exponent, false};
    return (Binary){hidden | fraction, least_exponent + biased - 1, !fraction && biased > 1};
}

static Binary binary_of(double x, bool is_single) {
    uint64_t bits;
    uint32_t single_bits;
    if (is_single) {
        memcpy(&single_bits, &(float){(float)x}, sizeof single_bits);
        return split(single_bits, FLT_MANT_DIG - 1, FLT_MIN_EXP - FLT_MANT_DIG);
    }
    memcpy(&bits, &x, sizeof bits);
    return split(bits, DBL_MANT_DIG - 1, DBL_MIN_EXP - DBL_MANT_DIG);
}

// The scaled numbers are in quarters. An end itself rounds to a float whose significand is even.
SscDecimal ssc_shortest_decimal(double x, bool is_single) {
    enum { LOG10_OF_2 = 1262611, LOG10_OF_4_THIRDS = 524031 }; // times 2^22
    enum { LOG2_OF_10 = 1741647 };                             // times 2^19
    Binary binary = binary_of(x, is_single);
    int power = (binary.exponent * LOG10_OF_2 - binary.is_near_below * LOG10_OF_4_THIRDS) >> 22;
    int shift = binary.exponent + (-power * LOG2_OF_10 >> 19) + 1;
    Wide scale = scale_for(-power);
    uint64_t quarters = 4 * binary.significand, is_odd = binary.significand & 1;
    uint64_t low = scaled(scale, (quarters - 2 + binary.is_near_below) << shift) + is_odd;
    uint64_t middle = scaled(scale, quarters << shift);
    uint64_t high = scaled(scale, (quarters + 2) << shift) - is_odd;

    uint64_t below = middle / 4, tens = below / 10;
    bool holds_below = low <= 40 * tens, holds_above = 40 * (tens + 1) <= high;
    if (tens && holds_below != holds_above) return (SscDecimal){tens + holds_above, power + 1};
    holds_below = low <= 4 * below, holds_above = 4 * (below + 1) <= high;
    if (holds_below != holds_above) return (SscDecimal){below + holds_above, power};
    return (SscDecimal){below + (middle + (below & 1) > 4 * below + 2), power};
}
