// What the core library's built-ins call: strings, files, random numbers and the process.
// Each is documented where runtime/library/core declares it.
#pragma once

#include "ssc/program.h"
#include "ssc/value.h"

SscString ssc_string_add(SscString a, SscString b, SscSite site);
SscString ssc_string_join(const SscArray *pieces, SscString separator, SscSite site);
SscString ssc_string_repeat(SscString text, int32_t times, SscSite site);
SscString ssc_string_trim(SscString text);
SscString ssc_string_upper(SscString text);
SscString ssc_string_lower(SscString text);
SscArray *ssc_string_split(SscString text, SscString separator);
SscArray *ssc_string_words(SscString text);
SSC_PURE int32_t ssc_string_compare(SscString a, SscString b);
SSC_CONST int32_t ssc_hash_bytes(const char *bytes, ptrdiff_t length);
SSC_PURE bool ssc_string_starts_with(SscString text, SscString part);
SSC_PURE bool ssc_string_ends_with(SscString text, SscString part);

// A string never changes, so a C compiler may call this once before a loop.
SSC_CONST int32_t ssc_count_characters(const char *bytes, ptrdiff_t length);

SscString ssc_string_slice(SscString text, int32_t from, int32_t to, SscSite site);
int32_t ssc_string_find(SscString text, SscString part, int32_t from, SscSite site);
int32_t ssc_any_string_code_at(SscString text, int32_t index, SscSite site);
SscString ssc_string_character(int32_t code, SscSite site);
SscArray *ssc_string_code_points(SscString text);

SSC_INLINE int32_t ssc_string_hash(SscString text) {
    return ssc_hash_bytes(text.bytes, text.length);
}

SSC_INLINE int32_t ssc_string_count(SscString text) {
    return ssc_count_characters(text.bytes, text.length);
}

SSC_INLINE int32_t ssc_string_code_at(SscString text, int32_t index, SscSite site) {
    if (ssc_string_count(text) == text.length && (size_t)index < (size_t)text.length)
        return text.bytes[index];
    return ssc_any_string_code_at(text, index, site);
}

// It shares the text's bytes.
SSC_INLINE SscString ssc_string_bytes(SscString text, int32_t from, int32_t to) {
    return (SscString){text.bytes + from, to - from};
}

SSC_INLINE int32_t ssc_as_found(int32_t entry) {
    return ssc->found_entry = entry;
}

bool ssc_parse_int(SscString text, int32_t *value);
bool ssc_parse_float(SscString text, double *value);

bool ssc_read_file(SscString path, SscString *text, SscSite site);
bool ssc_read_line(SscString *text, SscSite site);

// Returns why it failed, or "".
SscString ssc_write_file(SscString path, SscString text);

SscString ssc_save_path(SscString name, SscSite site);

SscArray *ssc_float_array(const SscType *tuple, const void *numbers, SscSite site);

double ssc_random(void);
int32_t ssc_random_int(int32_t low, int32_t high, SscSite site);
void ssc_random_seed(int32_t seed);

SSC_COLD _Noreturn void ssc_fail(SscString message, SscSite site);
void ssc_restore_on_fault(void *variable, size_t size);
_Noreturn void ssc_exit(int32_t status, SscSite site);
SscArray *ssc_arguments(void);
double ssc_stopwatch(void);
