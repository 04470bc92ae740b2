// What ISO C lacks for text, or does only by the locale, which an embedding program may have set.
#pragma once

#include <stdint.h>
#include <stdio.h>

// The first place where `part` is, or NULL.
__attribute__((pure)) char *ssc_os_find_bytes(const char *bytes, size_t size, const char *part,
                                              size_t part_size);

// As strtod and fprintf, with `.` as the decimal mark.
double ssc_os_read_number(const char *text, char **end);
__attribute__((format(printf, 2, 3))) void ssc_os_print(FILE *file, const char *format, ...);

// Unicode's simple mappings between cases. Opening them is slow, and gives NULL if there are none.
typedef struct SscCases SscCases;
SscCases *ssc_os_open_cases(void);
void ssc_os_close_cases(SscCases *cases);
int32_t ssc_os_upper(SscCases *cases, int32_t code);
int32_t ssc_os_lower(SscCases *cases, int32_t code);
