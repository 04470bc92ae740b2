// `+` on strings. A long result is remembered, and if it is added to again it gets room to spare,
// so that `text += piece` in a loop is linear. The longer string then shares the bytes of the one
// before, whose terminating zero it overwrites.
#include "core/buffer.h"
#include "core/context.h"
#include "core/text.h"
#include "ssc.h"

enum { LONG_STRING = 256 }; // copying a shorter one is as quick

// Brings the text's entry to the front. Without one, the oldest is brought, and it gives false.
static bool find_growing(SscGrowing *entries, SscString text) {
    for (int i = 0;; i++) {
        SscGrowing entry = entries[i];
        bool is_found = entry.text.bytes == text.bytes && entry.text.length == text.length;
        if (!is_found && i < SSC_MOST_GROWING - 1) continue;
        memmove(entries + 1, entries, (size_t)i * sizeof entry);
        entries[0] = entry;
        return is_found;
    }
}

static SscString joined(SscString a, SscString b, ptrdiff_t room, SscSite site) {
    char *bytes = ssc_string_allocate((size_t)(a.length + b.length + room), site);
    char *end =
        ssc_put_bytes(ssc_put_bytes(bytes, a.bytes, (size_t)a.length), b.bytes, (size_t)b.length);
    *end = '\0';
    return (SscString){bytes, a.length + b.length};
}

static SscString add_to_long(SscString a, SscString b, SscSite site) {
    SscGrowing *latest = ssc_runtime()->growing;
    bool is_growing = find_growing(latest, a);
    if (is_growing && latest->room >= b.length) {
        char *end = ssc_put_bytes((char *)a.bytes + a.length, b.bytes, (size_t)b.length);
        *end = '\0';
        latest->text.length += b.length;
        latest->room -= b.length;
        return latest->text;
    }
    ptrdiff_t length = a.length + b.length;
    ptrdiff_t room = is_growing && length < INT32_MAX / 3 * 2 ? length / 2 : 0;
    *latest = (SscGrowing){joined(a, b, room, site), room};
    return latest->text;
}

SscString ssc_string_add(SscString a, SscString b, SscSite site) {
    if (a.length == 0 || b.length == 0) return a.length ? a : b;
    return a.length < LONG_STRING ? joined(a, b, 0, site) : add_to_long(a, b, site);
}

const char *ssc_string_to_c(SscString text) {
    if (text.length == 0) return "";
    if (text.bytes[text.length] == '\0') return text.bytes;
    return ssc_string_of(text.bytes, (size_t)text.length, NULL).bytes;
}
