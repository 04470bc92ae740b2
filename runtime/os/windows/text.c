#include "os/text.h"

#include <string.h>

char *ssc_os_find_bytes(const char *bytes, size_t size, const char *part, size_t part_size) {
    if (part_size == 0) return (char *)bytes;
    for (const char *at = bytes, *end = bytes + size; (size_t)(end - at) >= part_size; at++) {
        at = memchr(at, part[0], (size_t)(end - at) - part_size + 1);
        if (!at || memcmp(at, part, part_size) == 0) return (char *)at;
    }
    return NULL;
}
