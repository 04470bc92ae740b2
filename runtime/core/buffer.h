// Text that is being built. It starts on the stack and grows into the collected heap, so a fault
// half way leaks nothing.
#pragma once

#include "ssc/value.h"

#include <string.h>

typedef struct {
    char *bytes;
    size_t length, capacity;
    SscSite site;
    char first[256];
} SscBuffer;

static inline void ssc_buffer_start(SscBuffer *buffer, SscSite site) {
    buffer->bytes = buffer->first;
    buffer->length = 0;
    buffer->capacity = sizeof buffer->first;
    buffer->site = site;
}

void ssc_buffer_grow(SscBuffer *buffer, size_t more);

// Adds `size` bytes for the caller to write.
static inline char *ssc_buffer_extend(SscBuffer *buffer, size_t size) {
    if (size > buffer->capacity - buffer->length) ssc_buffer_grow(buffer, size);
    buffer->length += size;
    return buffer->bytes + buffer->length - size;
}

static inline void ssc_buffer_add(SscBuffer *buffer, const char *bytes, size_t size) {
    memcpy(ssc_buffer_extend(buffer, size), bytes, size);
}

static inline void ssc_buffer_add_c(SscBuffer *buffer, const char *text) {
    ssc_buffer_add(buffer, text, strlen(text));
}

void ssc_buffer_add_character(SscBuffer *buffer, int32_t code);
SscString ssc_buffer_finish(const SscBuffer *buffer);

void ssc_check_string_length(size_t length, SscSite site);

// The terminated bytes of a new string, for the caller to write.
char *ssc_string_allocate(size_t length, SscSite site);

// Like ssc_string_new, for bytes that are known to be UTF-8.
SscString ssc_string_of(const char *bytes, size_t length, SscSite site);
