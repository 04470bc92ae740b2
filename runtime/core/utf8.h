// UTF-8, whatever the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool ssc_utf8_continues(char byte) {
    return (byte & 0xc0) == 0x80;
}

static inline bool ssc_is_character(int32_t code) {
    return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

// Reads one character and passes it. A byte that starts none gives U+FFFD.
int32_t ssc_utf8_decode(const char **at, const char *end);

// Returns how many bytes it wrote.
size_t ssc_utf8_encode(int32_t code, char bytes[4]);

// How many bytes come before the first that is wrong.
size_t ssc_utf8_valid_length(const char *bytes, const char *end);

// The characters in valid text.
size_t ssc_utf8_count(const char *bytes, size_t length);
