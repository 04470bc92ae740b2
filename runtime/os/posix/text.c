#include "os/text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

char *ssc_os_find_bytes(const char *bytes, size_t size, const char *part, size_t part_size) {
    return memmem(bytes, size, part, part_size);
}

double ssc_os_read_number(const char *text, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}

void ssc_os_print(FILE *file, const char *format, ...) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    va_list values;
    va_start(values, format);
    vfprintf(file, format, values);
    va_end(values);
    uselocale(before);
    freelocale(plain);
}
