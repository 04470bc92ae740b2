// Strings by character. A position is found by walking from the last one that was asked for, or
// at once if the string is ASCII.
#include "core/buffer.h"
#include "core/context.h"
#include "core/utf8.h"
#include "os/text.h"

// Shorter strings displace no longer ones, as they are quick to count afresh.
enum { LONG_STRING = 64 };

static SscCursor start_of(SscString text) {
    return (SscCursor){text, (ptrdiff_t)ssc_utf8_count(text.bytes, (size_t)text.length), 0, 0};
}

// `+` may have made the text by adding to the cursor's own.
static bool is_within(const SscCursor *cursor, SscString text) {
    return cursor->text.bytes == text.bytes && cursor->text.length <= text.length;
}

// Brings the text's cursor to the front. Without one, it takes the place of the oldest.
static SscCursor *bring_cursor(SscCursor *cursors, SscString text) {
    int i = 0;
    while (i < SSC_MOST_CURSORS - 1 && !is_within(&cursors[i], text))
        i++;
    SscCursor cursor = is_within(&cursors[i], text) ? cursors[i] : start_of(text);
    size_t added = (size_t)(text.length - cursor.text.length);
    cursor.count += (ptrdiff_t)ssc_utf8_count(text.bytes + cursor.text.length, added);
    cursor.text = text;
    memmove(cursors + 1, cursors, (size_t)i * sizeof cursor);
    cursors[0] = cursor;
    return cursors;
}

static bool is_at(const SscCursor *cursor, SscString text) {
    return cursor->text.bytes == text.bytes && cursor->text.length == text.length;
}

static SscCursor *cursor_in(SscString text) {
    SscRuntime *runtime = ssc_runtime();
    if (text.length >= LONG_STRING)
        return is_at(runtime->cursors, text) ? runtime->cursors
                                             : bring_cursor(runtime->cursors, text);
    if (!is_at(&runtime->short_cursor, text)) runtime->short_cursor = start_of(text);
    return &runtime->short_cursor;
}

static const char *seek(SscCursor *cursor, ptrdiff_t index) {
    const char *bytes = cursor->text.bytes;
    if (cursor->count == cursor->text.length) return bytes + index;
    if (index == cursor->count) return bytes + cursor->text.length;
    for (ptrdiff_t step = index > cursor->index ? 1 : -1; cursor->index != index;) {
        cursor->offset += step;
        if (!ssc_utf8_continues(bytes[cursor->offset])) cursor->index += step;
    }
    return bytes + cursor->offset;
}

static void check_position(const SscCursor *cursor, int32_t index, ptrdiff_t end, SscSite site) {
    if (index < 0 || index >= end)
        ssc_fault(site, "position %d is out of bounds for a string of %td character%s", index,
                  cursor->count, cursor->count == 1 ? "" : "s");
}

int32_t ssc_string_count(SscString text) {
    if (text.length < LONG_STRING) return (int32_t)ssc_utf8_count(text.bytes, (size_t)text.length);
    return (int32_t)cursor_in(text)->count;
}

SscString ssc_string_slice(SscString text, int32_t from, int32_t to, SscSite site) {
    SscCursor *cursor = cursor_in(text);
    if (from < 0 || from > to || to > cursor->count)
        ssc_fault(site, "the range %d..%d is out of bounds for a string of %td character%s", from,
                  to, cursor->count, cursor->count == 1 ? "" : "s");
    const char *start = seek(cursor, from), *end = seek(cursor, to);
    return ssc_string_of(start, (size_t)(end - start), site);
}

int32_t ssc_string_code_at(SscString text, int32_t index, SscSite site) {
    SscCursor *cursor = cursor_in(text);
    check_position(cursor, index, cursor->count, site);
    const char *at = seek(cursor, index);
    return (*at & 0x80) ? ssc_utf8_decode(&at, text.bytes + text.length) : *at;
}

int32_t ssc_string_find(SscString text, SscString part, int32_t from, SscSite site) {
    const char *start = text.bytes;
    if (from != 0) {
        SscCursor *cursor = cursor_in(text);
        check_position(cursor, from, cursor->count + 1, site);
        start = seek(cursor, from);
    }
    size_t rest = (size_t)(text.bytes + text.length - start);
    const char *found = ssc_os_find_bytes(start, rest, part.bytes, (size_t)part.length);
    return found ? from + (int32_t)ssc_utf8_count(start, (size_t)(found - start)) : -1;
}

SscString ssc_string_character(int32_t code, SscSite site) {
    if (!ssc_is_character(code)) ssc_fault(site, "%d is not the code point of a character", code);
    char bytes[4];
    return ssc_string_of(bytes, ssc_utf8_encode(code, bytes), site);
}

SscArray *ssc_string_code_points(SscString text) {
    SscArray *codes = ssc_array_new(&ssc_type_Int, ssc_string_count(text), NULL);
    const char *at = text.bytes;
    for (ptrdiff_t i = 0; i < codes->count; i++)
        SSC_ITEMS(int32_t, codes)[i] = ssc_utf8_decode(&at, text.bytes + text.length);
    return codes;
}
