// The operations on strings that can work on bytes: in UTF-8, a match never starts inside a
// character, and bytes sort as code points do.
#include "core/text.h"
#include "core/buffer.h"
#include "core/utf8.h"
#include "os/text.h"
#include "ssc.h"

static char *put(char *at, SscString text) {
    return ssc_put_bytes(at, text.bytes, (size_t)text.length);
}

SscString ssc_string_join(const SscArray *pieces, SscString separator, SscSite site) {
    const SscString *items = pieces->items;
    if (pieces->count <= 1) return pieces->count ? items[0] : (SscString){"", 0};
    ptrdiff_t length = separator.length * (pieces->count - 1);
    for (ptrdiff_t i = 0; i < pieces->count; i++)
        length += items[i].length;
    char *bytes = ssc_string_allocate((size_t)length, site), *at = put(bytes, items[0]);
    for (ptrdiff_t i = 1; i < pieces->count; i++)
        at = put(put(at, separator), items[i]);
    return (SscString){bytes, length};
}

SscString ssc_string_repeat(SscString text, int32_t times, SscSite site) {
    if (times < 0) ssc_fault(site, "cannot repeat a string %d times", times);
    ptrdiff_t length = text.length * times;
    char *bytes = ssc_string_allocate((size_t)length, site);
    for (char *at = bytes; at < bytes + length;)
        at = put(at, text);
    return (SscString){bytes, length};
}

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

SscString ssc_without_spaces(SscString text) {
    while (text.length > 0 && is_space(text.bytes[text.length - 1]))
        text.length--;
    while (text.length > 0 && is_space(*text.bytes))
        text.bytes++, text.length--;
    return text;
}

SscString ssc_string_trim(SscString text) {
    SscString inner = ssc_without_spaces(text);
    return inner.length == text.length ? text
                                       : ssc_string_of(inner.bytes, (size_t)inner.length, NULL);
}

// The pieces of a split lie side by side in one allocation, each with its zero.
typedef struct {
    SscArray *array;
    char *free;
} Pieces;

static Pieces start_pieces(size_t most_bytes) {
    return (Pieces){ssc_array_new(&ssc_type_String, 0, NULL),
                    ssc_string_allocate(most_bytes, NULL)};
}

static void add_piece(Pieces *pieces, const char *start, const char *end) {
    SscString piece = {pieces->free, end - start};
    pieces->free = put(pieces->free, (SscString){start, end - start});
    *pieces->free++ = '\0';
    ssc_push(pieces->array, &piece, sizeof piece, NULL);
}

static SscArray *split_characters(SscString text) {
    SscArray *characters = ssc_array_new(&ssc_type_String, ssc_string_count(text), NULL);
    const char *at = text.bytes;
    for (ptrdiff_t i = 0; i < characters->count; i++) {
        const char *start = at;
        ssc_utf8_decode(&at, text.bytes + text.length);
        SSC_ITEMS(SscString, characters)[i] = ssc_string_of(start, (size_t)(at - start), NULL);
    }
    return characters;
}

SscArray *ssc_string_split(SscString text, SscString separator) {
    if (separator.length == 0) return split_characters(text);
    Pieces pieces = start_pieces((size_t)text.length);
    const char *at = text.bytes, *end = at + text.length, *found;
    while ((found = ssc_os_find_bytes(at, (size_t)(end - at), separator.bytes,
                                      (size_t)separator.length))) {
        add_piece(&pieces, at, found);
        at = found + separator.length;
    }
    add_piece(&pieces, at, end);
    return pieces.array;
}

SscArray *ssc_string_words(SscString text) {
    Pieces pieces = start_pieces((size_t)text.length);
    for (const char *at = text.bytes, *end = at + text.length; at < end; at++) {
        const char *start = at;
        while (at < end && !is_space(*at))
            at++;
        if (at > start) add_piece(&pieces, start, at);
    }
    return pieces.array;
}

int32_t ssc_string_compare(SscString a, SscString b) {
    int order = memcmp(a.bytes, b.bytes, (size_t)(a.length < b.length ? a.length : b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool ssc_string_starts_with(SscString text, SscString part) {
    return part.length <= text.length && memcmp(text.bytes, part.bytes, (size_t)part.length) == 0;
}

bool ssc_string_ends_with(SscString text, SscString part) {
    return part.length <= text.length &&
           memcmp(text.bytes + text.length - part.length, part.bytes, (size_t)part.length) == 0;
}

static uint64_t read_bytes(const char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

// Reads whole words. The last one overlaps its neighbour rather than pass the end.
int32_t ssc_hash_bytes(const char *bytes, ptrdiff_t length) {
    const char *at = bytes, *end = at + length;
    uint64_t hash = (uint64_t)length * 0x9e3779b97f4a7c15, last = 0;
    if (length > 8) {
        for (; end - at > 8; at += 8)
            hash = ssc_hash_step(hash, read_bytes(at, 8));
        last = read_bytes(end - 8, 8);
    } else if (length >= 4) {
        last = read_bytes(at, 4) << 32 | read_bytes(end - 4, 4);
    } else if (length > 0) {
        last =
            read_bytes(at, 1) << 16 | read_bytes(at + length / 2, 1) << 8 | read_bytes(end - 1, 1);
    }
    return (int32_t)ssc_hash_step(ssc_hash_step(hash, last), 0);
}
