// Unicode's simple mappings between cases, from a table of our own, so that no system differs.
#include "core/buffer.h"
#include "core/utf8.h"
#include "ssc/core.h"

#include <stdlib.h>

// Every `step`th character from `first` to `last` moves by `shift`.
typedef struct {
    int32_t first, last, step, shift;
} Run;

typedef struct {
    char first_letter; // of the ASCII ones that change
    const Run *runs;
    size_t count;
} Change;

#include "core/case_tables.h"

static int compare_with_run(const void *code, const void *run) {
    int32_t wanted = *(const int32_t *)code;
    return (wanted > ((const Run *)run)->last) - (wanted < ((const Run *)run)->first);
}

static int32_t changed(int32_t code, Change change) {
    const Run *run = bsearch(&code, change.runs, change.count, sizeof *run, compare_with_run);
    return run && (code - run->first) % run->step == 0 ? code + run->shift : code;
}

static SscString change_unicode_case(SscString text, Change change) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, NULL);
    for (const char *at = text.bytes, *end = at + text.length; at < end;)
        ssc_buffer_add_character(&buffer, changed(ssc_utf8_decode(&at, end), change));
    return ssc_buffer_finish(&buffer);
}

static SscString change_case(SscString text, Change change) {
    if (ssc_string_count(text) != text.length) return change_unicode_case(text, change);
    char *bytes = ssc_string_allocate((size_t)text.length, NULL), first = change.first_letter;
    for (ptrdiff_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        bytes[i] = (char)(byte >= first && byte < first + 26 ? byte ^ ('a' ^ 'A') : byte);
    }
    return (SscString){bytes, text.length};
}

SscString ssc_string_upper(SscString text) {
    return change_case(text, (Change){'a', to_upper, sizeof to_upper / sizeof(Run)});
}

SscString ssc_string_lower(SscString text) {
    return change_case(text, (Change){'A', to_lower, sizeof to_lower / sizeof(Run)});
}
