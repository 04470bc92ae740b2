// UTF-8 as RFC 3629 defines it: no overlong forms, surrogates or codes past U+10FFFF.
#include "core/utf8.h"

#include <string.h>

enum { REPLACEMENT = 0xfffd };

static size_t encoded_size(int32_t code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

int32_t ssc_utf8_decode(const char **at, const char *end) {
    const char *bytes = (*at)++;
    int32_t lead = (unsigned char)*bytes;
    if (lead < 0x80) return lead;
    size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead > 0xf4 || size > (size_t)(end - bytes)) return REPLACEMENT;
    int32_t code = lead & (0x7f >> size);
    for (size_t i = 1; i < size; i++) {
        if (!ssc_utf8_continues(bytes[i])) return REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (!ssc_is_character(code) || encoded_size(code) != size) return REPLACEMENT;
    *at = bytes + size;
    return code;
}

size_t ssc_utf8_encode(int32_t code, char bytes[4]) {
    size_t size = encoded_size(code);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(size == 1 ? code : 0xff00 >> size | code);
    return size;
}

size_t ssc_utf8_valid_length(const char *bytes, const char *end) {
    const char *at = bytes;
    while (at < end) {
        uint64_t word = UINT64_MAX;
        if (end - at >= (ptrdiff_t)sizeof word) memcpy(&word, at, sizeof word);
        if (!(word & 0x8080808080808080)) {
            at += sizeof word;
            continue;
        }
        const char *next = at;
        if (ssc_utf8_decode(&next, end) == REPLACEMENT && next == at + 1) break;
        at = next;
    }
    return (size_t)(at - bytes);
}

size_t ssc_utf8_count(const char *bytes, size_t length) {
    const uint64_t low_bits = 0x0101010101010101;
    size_t count = length, i = 0;
    for (uint64_t word; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        count -= ((word >> 7 & ~word >> 6 & low_bits) * low_bits) >> 56; // sums the 10xxxxxx bytes
    }
    for (; i < length; i++)
        count -= ssc_utf8_continues(bytes[i]);
    return count;
}
