// What one pixel or one round prints.
#pragma once

#include "ssc/shader.h"

// `length` counts the words that did not fit, too. `printer` is "pixel" or "round".
void ssc_print_log(const SscPrint *prints, const int32_t *words, ptrdiff_t length,
                   const char *printer);
