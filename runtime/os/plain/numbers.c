// For the systems where no other program embeds this one, so that nothing sets a locale. On
// Windows, MinGW's own strtod and printf take the place of the system's, and round as glibc's do.
#include "os/text.h"

#include <stdarg.h>
#include <stdlib.h>

double ssc_os_read_number(const char *text, char **end) {
    return strtod(text, end);
}

void ssc_os_print(FILE *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(file, format, values);
    va_end(values);
}
