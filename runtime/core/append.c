// `+` on strings. A long result ends in a mark that no text holds, and then a count of the bytes
// that are free after it. If it is added to again it gets room to spare, so that `text += piece` in
// a loop is linear. The longer string then shares the bytes of the one before, whose mark it
// overwrites.
#include "core/buffer.h"
#include "core/text.h"
#include "ssc.h"

enum { LONG_STRING = 256 }; // copying a shorter one is as quick

static const char growing_mark = '\xfe';

static char *put(char *at, SscString text) {
    return ssc_put_bytes(at, text.bytes, (size_t)text.length);
}

static void mark_room(char *end, int32_t room) {
    *end = growing_mark;
    memcpy(end + 1, &room, sizeof room);
}

static SscString add_to_long(SscString a, SscString b, SscSite site) {
    char *end = (char *)a.bytes + a.length;
    ssc_check_string_length((size_t)a.length + (size_t)b.length, site);
    ptrdiff_t length = a.length + b.length;
    int32_t room = -1;
    if (*end == growing_mark) memcpy(&room, end + 1, sizeof room);
    if (room >= b.length) {
        mark_room(put(end, b), (int32_t)(room - b.length));
        return (SscString){a.bytes, length};
    }
    room = room >= 0 && length < INT32_MAX / 3 * 2 ? (int32_t)(length / 2) : 0;
    char *bytes = ssc_heap_allocate((size_t)length + (size_t)room + 1 + sizeof room, false, site);
    mark_room(put(put(bytes, a), b), room);
    return (SscString){bytes, length};
}

SscString ssc_string_add(SscString a, SscString b, SscSite site) {
    if (a.length == 0 || b.length == 0) return a.length ? a : b;
    if (a.length >= LONG_STRING) return add_to_long(a, b, site);
    char *bytes = ssc_string_allocate((size_t)a.length + (size_t)b.length, site);
    put(put(bytes, a), b);
    return (SscString){bytes, a.length + b.length};
}

const char *ssc_string_to_c(SscString text) {
    if (text.length == 0) return "";
    if (text.bytes[text.length] == '\0') return text.bytes;
    return ssc_string_of(text.bytes, (size_t)text.length, NULL).bytes;
}
