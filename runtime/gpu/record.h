// A draw's record: the values of a recipe that a mask names, in order, with no padding.
#pragma once

#include "gpu/recipe.h"

enum { SSC_MAX_RECORD_WORDS = 64 * 16 };

// A value has 1 to 16 words. Copies and compares of a constant size need no call.
static inline void ssc_copy_words(void *to, const void *from, uint32_t words) {
    uint32_t at = 0;
    for (; at + 16 <= 4 * words; at += 16)
        ssc_copy_bits((char *)to + at, (const char *)from + at, 16);
    for (; at < 4 * words; at += 4)
        ssc_copy_bits((char *)to + at, (const char *)from + at, 4);
}

SSC_INLINE bool ssc_same_words(const void *a, const void *b, size_t words) {
    typedef uint64_t Pair __attribute__((may_alias, aligned(4)));
    typedef uint32_t Word __attribute__((may_alias));
    uint64_t difference =
        words % 2 ? ((const Word *)a)[words - 1] ^ ((const Word *)b)[words - 1] : 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < words / 2; i++)
        difference |= ((const Pair *)a)[i] ^ ((const Pair *)b)[i];
    return difference == 0;
}

static inline const SscUse *ssc_lowest_value(const SscRecipe *recipe, uint64_t mask) {
    return &recipe->values.items[__builtin_ctzll(mask)];
}

static inline int ssc_record_words(const SscRecipe *recipe, uint64_t mask) {
    int words = 0;
    for (; mask; mask &= mask - 1)
        words += (int)ssc_lowest_value(recipe, mask)->words;
    return words;
}

static inline void ssc_write_record(const SscRecipe *recipe, uint64_t mask, float *record,
                                    const char *values) {
    for (; mask; mask &= mask - 1) {
        const SscUse *use = ssc_lowest_value(recipe, mask);
        ssc_copy_words(record, values + use->offset, use->words);
        record += use->words;
    }
}

static inline void ssc_read_record(const SscRecipe *recipe, uint64_t mask, const float *record,
                                   char *values) {
    for (; mask; mask &= mask - 1) {
        const SscUse *use = ssc_lowest_value(recipe, mask);
        ssc_copy_words(values + use->offset, record, use->words);
        record += use->words;
    }
}

// Finds which of the first `count` values differ, apart from those in `varying`. Fails if one of
// them is beyond a mask's reach.
static inline bool ssc_find_differences(const SscRecipe *recipe, int count, uint64_t varying,
                                        const char *a, const char *b, uint64_t *differences) {
    *differences = 0;
    for (int i = 0; i < count; i++) {
        if (ssc_mask_has(varying, i)) continue;
        const SscUse *use = &recipe->values.items[i];
        if (ssc_same_words(a + use->offset, b + use->offset, use->words)) continue;
        if (i >= 64) return false;
        *differences |= UINT64_C(1) << i;
    }
    return true;
}
