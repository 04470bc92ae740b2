// Strings that know their length, each in an allocation of its own.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "frames.h"

typedef struct {
    char *bytes;
    size_t length;
} String;

static inline String reserve_string(size_t length) {
    char *bytes = malloc(length + 1);
    if (!bytes) die("malloc", "out of memory");
    bytes[length] = 0;
    return (String){bytes, length};
}

static inline String new_string(const char *bytes, size_t length) {
    String string = reserve_string(length);
    memcpy(string.bytes, bytes, length);
    return string;
}

// Such as "item42". Several times as fast as snprintf.
static inline String item_name(unsigned number) {
    static const char prefix[] = {'i', 't', 'e', 'm'};
    char buffer[16], *end = buffer + sizeof buffer, *start = end;
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    start -= sizeof prefix;
    memcpy(start, prefix, sizeof prefix);
    return new_string(start, end - start);
}

static inline void free_strings(String *strings, int count) {
    for (int i = 0; i < count; i++)
        free(strings[i].bytes);
    free(strings);
}
