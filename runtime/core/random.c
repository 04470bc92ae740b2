// SplitMix64 (Steele, Lea and Flood): one word of state, and any seed is a good one.
#include "core/context.h"

static uint64_t next_bits(void) {
    uint64_t bits = ssc_runtime()->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

void ssc_random_seed(int32_t seed) {
    ssc_runtime()->random = (uint32_t)seed;
}

double ssc_random(void) {
    return (double)(int64_t)(next_bits() >> 11) * 0x1p-53;
}

int32_t ssc_random_int(int32_t low, int32_t high, SscSite site) {
    if (low >= high) ssc_fault(site, "cannot pick a number from the empty range %d..%d", low, high);
    return ssc_add(low, (int32_t)(next_bits() % (uint32_t)ssc_subtract(high, low)));
}
