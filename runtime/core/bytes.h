// Whole files in memory, for data files and assets alike.
#pragma once

#include "ssc/value.h"

typedef struct {
    const char *bytes;
    size_t size;
} SscBytes;

// Reads a file or pipe of up to 2 GiB into the collected heap. Gives 0, or the errno.
int ssc_read_bytes(const char *path, SscBytes *contents, SscSite site);

// Text without its byte order mark, and converted if that says UTF-16.
SscBytes ssc_as_utf8(SscBytes text, SscSite site);

// The same as a string, with LF for each CRLF or CR. Gives NULL, or where and why it is not text.
const char *ssc_as_text(SscBytes file, SscString *text, SscSite site);
