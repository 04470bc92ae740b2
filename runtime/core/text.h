// What the rest of the runtime shares with the operations on strings.
#pragma once

#include "ssc/value.h"

#include <string.h>

// The part of `text` inside its outer spaces. It is not terminated.
SscString ssc_without_spaces(SscString text);

// As memcpy, but it gives the end of the copy.
static inline char *ssc_put_bytes(char *to, const char *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

static inline int ssc_ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// Whether two words differ at most in the case of ASCII letters.
static inline bool ssc_same_word(const char *a, const char *b) {
    for (; ssc_ascii_lower(*a) == ssc_ascii_lower(*b); a++, b++)
        if (!*a) return true;
    return false;
}
