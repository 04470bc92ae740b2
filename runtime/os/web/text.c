#include "os/text.h"

#include <string.h>

char *ssc_os_find_bytes(const char *bytes, size_t size, const char *part, size_t part_size) {
    return memmem(bytes, size, part, part_size);
}
