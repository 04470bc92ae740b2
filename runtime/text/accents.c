#include "text/accents.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    int32_t letter, next, whole;
} Pair;

typedef struct {
    int32_t code;
    AccentSide side;
} Accent;

#include "text/accent_tables.h"

static int compare_accents(const void *key, const void *item) {
    return ((const Accent *)key)->code - ((const Accent *)item)->code;
}

AccentSide ssc_accent_side(int32_t code) {
    const Accent *found =
        bsearch(&(Accent){.code = code}, accents, sizeof accents / sizeof *accents, sizeof *accents,
                compare_accents);
    return found ? found->side : NO_ACCENT;
}

static int compare_pairs(const void *key, const void *item) {
    const Pair *a = key, *b = item;
    return a->letter != b->letter ? a->letter - b->letter : a->next - b->next;
}

// Unicode, section 3.12: Korean syllables are numbered by their lead, vowel and tail.
static int32_t hangul_syllable(int32_t letter, int32_t next) {
    enum { FIRST = 0xAC00, LEAD = 0x1100, VOWEL = 0x1161, NO_TAIL = 0x11A7 };
    enum { LEADS = 19, VOWELS = 21, TAILS = 28 };
    if (letter >= LEAD && letter < LEAD + LEADS && next >= VOWEL && next < VOWEL + VOWELS)
        return FIRST + ((letter - LEAD) * VOWELS + next - VOWEL) * TAILS;
    bool is_open =
        letter >= FIRST && letter < FIRST + LEADS * VOWELS * TAILS && (letter - FIRST) % TAILS == 0;
    return is_open && next > NO_TAIL && next < NO_TAIL + TAILS ? letter + next - NO_TAIL : 0;
}

int32_t ssc_ready_made(int32_t letter, int32_t next) {
    const Pair *found = bsearch(&(Pair){letter, next, 0}, pairs, sizeof pairs / sizeof *pairs,
                                sizeof *pairs, compare_pairs);
    return found ? found->whole : hangul_syllable(letter, next);
}
