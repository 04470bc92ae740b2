#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 24 };

// Makes room for `length` more bytes and a terminator, and returns where they go.
static char *reserve(Text *text, size_t length) {
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t roomy = text->capacity ? text->capacity * 2 : FIRST_CAPACITY;
        text->capacity = needed > roomy ? needed : roomy;
        char *larger = arena_allocate(text->arena, text->capacity);
        if (text->length) memcpy(larger, text->bytes, text->length);
        text->bytes = larger;
    }
    return text->bytes + text->length;
}

void text_append_bytes(Text *text, const char *bytes, size_t length) {
    memcpy(reserve(text, length), bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

// Most formats hold nothing but `%s`, on which vsnprintf spent a fifth of a compilation.
void text_vformat(Text *text, const char *format, va_list arguments) {
    for (;; format += 2) {
        const char *directive = strchrnul(format, '%');
        text_append_bytes(text, format, directive - format);
        format = directive;
        if (!*format) return;
        if (format[1] != 's') break;
        text_append(text, va_arg(arguments, const char *));
    }
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(small, sizeof small, format, arguments);
    if (length < sizeof small) {
        text_append_bytes(text, small, length);
    } else {
        vsnprintf(reserve(text, length), length + 1, format, again);
        text->length += length;
    }
    va_end(again);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}
