// Reads whole files, and undoes the encodings that Windows editors save text in.
#include "core/bytes.h"

#include "core/buffer.h"
#include "core/heap.h"
#include "core/utf8.h"
#include "os/file.h"

#include <errno.h>
#include <stdio.h>

// It is on the heap, since its bytes outlive the call.
static SscBuffer *new_buffer(SscSite site) {
    SscBuffer *buffer = ssc_allocate(sizeof *buffer);
    ssc_buffer_start(buffer, site);
    return buffer;
}

// A pipe's size is 0, so the size is only a hint.
static int read_all(FILE *file, int64_t likely_size, SscBuffer *buffer) {
    if (likely_size > INT32_MAX) return EFBIG;
    if ((size_t)likely_size > buffer->capacity) ssc_buffer_grow(buffer, likely_size);
    char block[1 << 16];
    while (!feof(file)) {
        size_t size = ssc_os_read(file, block, sizeof block);
        if (ferror(file)) return errno;
        if (buffer->length + size > INT32_MAX) return EFBIG;
        ssc_buffer_add(buffer, block, size);
    }
    return 0;
}

int ssc_read_bytes(const char *path, SscBytes *contents, SscSite site) {
    SscBuffer *buffer = new_buffer(site);
    FILE *file = ssc_os_open(path);
    if (!file) return errno;
    int error = read_all(file, ssc_os_file_size(path), buffer);
    fclose(file);
    if (!error) *contents = (SscBytes){buffer->bytes, buffer->length};
    return error;
}

static int32_t read_unit(SscBytes raw, size_t at) {
    const unsigned char *bytes = (const unsigned char *)raw.bytes;
    bool is_little_endian = bytes[0] == 0xff;
    return at + 1 < raw.size ? bytes[at + is_little_endian] << 8 | bytes[at + !is_little_endian]
                             : -1;
}

static SscBytes decode_utf16(SscBytes raw, SscSite site) {
    SscBuffer *text = new_buffer(site);
    for (size_t at = 2; at < raw.size; at += 2) {
        int32_t code = read_unit(raw, at), next = read_unit(raw, at + 2);
        if ((code & ~0x3ff) == 0xd800 && (next & ~0x3ff) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        if (ssc_is_character(code))
            ssc_buffer_add_character(text, code);
        else
            ssc_buffer_add_c(text, "\xff"); // what was damaged stays so
    }
    return (SscBytes){text->bytes, text->length};
}

static bool starts_with(SscBytes text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.bytes, mark, strlen(mark)) == 0;
}

SscBytes ssc_as_utf8(SscBytes text, SscSite site) {
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return decode_utf16(text, site);
    return starts_with(text, "\xef\xbb\xbf") ? (SscBytes){text.bytes + 3, text.size - 3} : text;
}

static SscBytes with_plain_line_ends(SscBytes text, SscSite site) {
    if (!memchr(text.bytes, '\r', text.size)) return text;
    char *kept = ssc_string_allocate(text.size, site), *to = kept;
    for (size_t i = 0; i < text.size; i++) {
        bool is_return = text.bytes[i] == '\r';
        if (is_return && i + 1 < text.size && text.bytes[i + 1] == '\n') continue;
        *to++ = (char)(is_return ? '\n' : text.bytes[i]);
    }
    return (SscBytes){kept, (size_t)(to - kept)};
}

static const char *problem_at(SscBytes text, size_t at) {
    enum { LONGEST = 128 };
    size_t line = 1;
    for (size_t i = 0; i < at; i++)
        line += text.bytes[i] == '\n';
    char *problem = ssc_string_allocate(LONGEST, NULL);
    snprintf(problem, LONGEST, "line %zu is not UTF-8 or UTF-16; save the file as UTF-8", line);
    return problem;
}

// UTF-32, and UTF-16 without its mark, would pass for UTF-8 with zeros between the letters.
static bool starts_wide(SscBytes file) {
    const char *b = file.bytes;
    if (file.size < 4 || file.size % 2) return false;
    return (!b[0] && !b[2]) || (!b[1] && !b[3]) || memcmp(b, "\xff\xfe\0\0", 4) == 0;
}

const char *ssc_as_text(SscBytes file, SscString *text, SscSite site) {
    if (starts_wide(file))
        return "line 1 is not UTF-8, or UTF-16 with a byte order mark; save the file as UTF-8";
    SscBytes plain = with_plain_line_ends(ssc_as_utf8(file, site), site);
    size_t valid = ssc_utf8_valid_length(plain.bytes, plain.bytes + plain.size);
    if (valid < plain.size) return problem_at(plain, valid);
    *text = ssc_string_of(plain.bytes, plain.size, site);
    return NULL;
}
