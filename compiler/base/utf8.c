#include "base/utf8.h"

Character utf8_decode(const char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const Character invalid = {0xfffd, 1, false};
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80) return (Character){first, 1, true};
    if (first < 0xc0 || first >= 0xf8) return invalid;

    int length = 2 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if (!utf8_is_continuation(text[i])) return invalid;
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    if (code < smallest[length] || !is_unicode_scalar(code)) return invalid;
    return (Character){code, length, true};
}
