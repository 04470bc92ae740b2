// Where strings' bytes come from.
#include "core/buffer.h"

#include "core/context.h"
#include "core/heap.h"
#include "core/utf8.h"

void ssc_check_string_length(size_t length, SscSite site) {
    if (length > INT32_MAX)
        ssc_fault(site, "a string cannot have %zu bytes; it has at most %d", length, INT32_MAX);
}

// Short strings share blocks, which makes them several times cheaper to make and to collect. The
// blocks are small because any one string keeps its whole block alive.
enum { SHORT_STRING = 32, BLOCK_SIZE = 255 };

static char *allocate_short(size_t size, SscSite site) {
    SscRuntime *runtime = ssc_runtime();
    if (size > runtime->string_room) {
        runtime->string_block = ssc_heap_allocate(BLOCK_SIZE, false, site);
        runtime->string_room = BLOCK_SIZE;
    }
    runtime->string_room -= size;
    return runtime->string_block + runtime->string_room;
}

char *ssc_string_allocate(size_t length, SscSite site) {
    ssc_check_string_length(length, site);
    char *bytes = length < SHORT_STRING ? allocate_short(length + 1, site)
                                        : ssc_heap_allocate(length + 1, false, site);
    bytes[length] = '\0';
    return bytes;
}

// Each ASCII character and a zero, so that the shortest strings take no memory.
#define PAIRS_4(c) (c), 0, (c) + 1, 0, (c) + 2, 0, (c) + 3, 0
#define PAIRS_16(c) PAIRS_4(c), PAIRS_4((c) + 4), PAIRS_4((c) + 8), PAIRS_4((c) + 12)
#define PAIRS_64(c) PAIRS_16(c), PAIRS_16((c) + 16), PAIRS_16((c) + 32), PAIRS_16((c) + 48)
static const char single_characters[256] = {PAIRS_64(0), PAIRS_64(64)};

SscString ssc_string_of(const char *bytes, size_t length, SscSite site) {
    if (length == 0) return (SscString){"", 0};
    if (length == 1) return (SscString){single_characters + (size_t)(*bytes & 0x7f) * 2, 1};
    return (SscString){memcpy(ssc_string_allocate(length, site), bytes, length), (ptrdiff_t)length};
}

void ssc_buffer_grow(SscBuffer *buffer, size_t more) {
    ssc_check_string_length(buffer->length + more, buffer->site);
    buffer->capacity = buffer->length * 2 + more;
    char *bytes = ssc_heap_allocate(buffer->capacity, false, buffer->site);
    buffer->bytes = memcpy(bytes, buffer->bytes, buffer->length);
}

void ssc_buffer_add_character(SscBuffer *buffer, int32_t code) {
    char bytes[4];
    ssc_buffer_add(buffer, bytes, ssc_utf8_encode(code, bytes));
}

SscString ssc_buffer_finish(const SscBuffer *buffer) {
    return ssc_string_of(buffer->bytes, buffer->length, buffer->site);
}

SscString ssc_string_new(const char *bytes, ptrdiff_t length) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, NULL);
    for (const char *end = bytes + length; bytes < end;) {
        size_t valid = ssc_utf8_valid_length(bytes, end);
        if (valid == (size_t)length) return ssc_string_of(bytes, valid, NULL);
        ssc_buffer_add(&buffer, bytes, valid);
        bytes += valid;
        if (bytes < end) ssc_buffer_add_character(&buffer, ssc_utf8_decode(&bytes, end));
    }
    return ssc_buffer_finish(&buffer);
}

SscString ssc_string_from_c(const char *text) {
    return text ? ssc_string_new(text, (ptrdiff_t)strlen(text)) : (SscString){"", 0};
}
