// Reading UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t code; // U+FFFD if it is not valid
    int length;    // in bytes, at least 1
    bool is_valid;
} Character;

// The character at the start of a terminated text.
Character utf8_decode(const char *text);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// Whether Unicode has room for a character with this number.
static inline bool is_unicode_scalar(uint32_t code) {
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}
