#include "gpu/text.h"

#include "core/types.h"
#include "gpu/gpu.h"
#include "ssc/access.h"

#include <stdio.h>

SscArray *ssc_text_new(void) {
    SscArray *text = ssc_array_new(&ssc_type_UInt8, 1, NULL);
    text->count = 0;
    return text;
}

static void add(void *to, const char *format, va_list arguments) {
    SscArray *text = to;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    ssc_array_reserve(text, text->count + length + 1, NULL);
    vsnprintf((char *)text->items + text->count, (size_t)length + 1, format, arguments);
    text->count += length;
}

void ssc_put(SscArray *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(text, format, arguments);
    va_end(arguments);
}

const char *ssc_printed(const char *format, ...) {
    SscArray *text = ssc_text_new();
    va_list arguments;
    va_start(arguments, format);
    add(text, format, arguments);
    va_end(arguments);
    return text->items;
}

SscGlslSink ssc_text_sink(SscArray *text, unsigned stage, bool is_invariant) {
    return (SscGlslSink){add, text, stage == SSC_IN_FRAGMENT, ssc_device()->can.is_es,
                         is_invariant};
}
