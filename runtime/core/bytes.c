// Reads whole files, and undoes the encodings that Windows editors save text in.
#include "core/bytes.h"

#include "core/buffer.h"
#include "core/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// It is on the heap, since its bytes outlive the call.
static SscBuffer *new_buffer(SscSite site) {
    SscBuffer *buffer = ssc_allocate(sizeof *buffer);
    ssc_buffer_start(buffer, site);
    return buffer;
}

// A pipe's size is 0, so the size is only a hint.
static int read_all(int file, SscBuffer *buffer) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    if (status.st_size > INT32_MAX) return EFBIG;
    if ((size_t)status.st_size > buffer->capacity) ssc_buffer_grow(buffer, status.st_size);
    char block[1 << 16];
    for (;;) {
        ssize_t size = TEMP_FAILURE_RETRY(read(file, block, sizeof block));
        if (size <= 0) return size == 0 ? 0 : errno;
        if (buffer->length + (size_t)size > INT32_MAX) return EFBIG;
        ssc_buffer_add(buffer, block, (size_t)size);
    }
}

int ssc_read_bytes(const char *path, SscBytes *contents, SscSite site) {
    SscBuffer *buffer = new_buffer(site);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return errno;
    int error = read_all(file, buffer);
    close(file);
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
        ssc_buffer_add_character(text, ssc_is_character(code) ? code : 0xfffd);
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

SscString ssc_as_text(SscBytes file, SscSite site) {
    SscBytes text = ssc_as_utf8(file, site);
    SscBuffer kept;
    ssc_buffer_start(&kept, site);
    for (size_t i = 0; i < text.size; i++) {
        bool is_return = text.bytes[i] == '\r';
        if (is_return && i + 1 < text.size && text.bytes[i + 1] == '\n') continue;
        *ssc_buffer_extend(&kept, 1) = (char)(is_return ? '\n' : text.bytes[i]);
    }
    return ssc_string_new(kept.bytes, (ptrdiff_t)kept.length);
}
