// What ISO C lacks for text, or does only by the locale, which an embedding program may have set.
#pragma once

#include "ssc/value.h"

#include <stdio.h>

// The first place where `part` is, or NULL.
__attribute__((pure)) char *ssc_os_find_bytes(const char *bytes, size_t size, const char *part,
                                              size_t part_size);

// As strtod and fprintf, with `.` as the decimal mark.
double ssc_os_read_number(const char *text, char **end);
SSC_PRINTF(2) void ssc_os_print(FILE *file, const char *format, ...);
