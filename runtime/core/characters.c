// Strings by character. A position is found by walking from the last one that was asked for, or
// at once if the string is ASCII.
#include "core/buffer.h"
#include "core/context.h"
#include "core/heap.h"
#include "core/utf8.h"
#include "os/text.h"

// Shorter strings are quick to count afresh.
enum { LONG_STRING = 64, FIRST_TABLE_SIZE = 32 };

static ptrdiff_t count_between(const char *bytes, ptrdiff_t from, ptrdiff_t to) {
    return (ptrdiff_t)ssc_utf8_count(bytes + from, (size_t)(to - from));
}

static bool is_same_place(SscString a, SscString b) {
    return a.bytes == b.bytes && a.length == b.length;
}

static SscCursor *place_in_table(const SscCursors *cursors, const char *bytes) {
    size_t mask = cursors->size - 1, at = (size_t)ssc_hash_step(0, (uintptr_t)bytes) & mask;
    while (cursors->table[at].text.bytes && cursors->table[at].text.bytes != bytes)
        at = (at + 1) & mask;
    return &cursors->table[at];
}

// A full table starts afresh at twice the size, so each string is counted only a few times.
static void make_room(SscCursors *cursors) {
    bool is_full = 2 * cursors->used >= cursors->size;
    if (!is_full && cursors->collection == ssc_heap_collections()) return;
    if (is_full) {
        size_t size = cursors->size ? 2 * cursors->size : FIRST_TABLE_SIZE;
        cursors->table = ssc_heap_allocate(size * sizeof(SscCursor), false, NULL);
        cursors->size = size;
    } else if (cursors->size > FIRST_TABLE_SIZE && 16 * cursors->used < cursors->size) {
        cursors->size /= 2;
    }
    memset(cursors->table, 0, cursors->size * sizeof(SscCursor));
    cursors->used = 0;
    cursors->collection = ssc_heap_collections();
}

// `+` makes strings that start at one address, and they share a cursor.
static SscCursor *find_cursor(SscCursors *cursors, SscString text) {
    make_room(cursors);
    SscCursor *cursor = place_in_table(cursors, text.bytes);
    ptrdiff_t counted = cursor->text.length;
    cursors->used += !cursor->text.bytes;
    cursor->count += counted <= text.length ? count_between(text.bytes, counted, text.length)
                                            : -count_between(text.bytes, text.length, counted);
    if (cursor->offset > text.length) cursor->index = cursor->offset = 0;
    cursor->text = cursors->latest_text = text;
    return cursors->latest = cursor;
}

static SscCursor *cursor_in(SscString text) {
    SscRuntime *runtime = ssc_runtime();
    SscCursors *cursors = &runtime->cursors;
    SscCursor *cursor = &runtime->short_cursor;
    if (text.length >= LONG_STRING)
        cursor = is_same_place(cursors->latest_text, text) ? cursors->latest
                                                           : find_cursor(cursors, text);
    else if (!is_same_place(cursor->text, text))
        *cursor = (SscCursor){text, count_between(text.bytes, 0, text.length), 0, 0};
    return cursor;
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

int32_t ssc_count_characters(const char *bytes, ptrdiff_t length) {
    return (int32_t)cursor_in((SscString){bytes, length})->count;
}

SscString ssc_string_slice(SscString text, int32_t from, int32_t to, SscSite site) {
    SscCursor *cursor = cursor_in(text);
    if (from < 0 || from > to || to > cursor->count)
        ssc_fault(site, "the range %d..%d is out of bounds for a string of %td character%s", from,
                  to, cursor->count, cursor->count == 1 ? "" : "s");
    const char *start = seek(cursor, from), *end = seek(cursor, to);
    return ssc_string_of(start, (size_t)(end - start), site);
}

int32_t ssc_any_string_code_at(SscString text, int32_t index, SscSite site) {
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
