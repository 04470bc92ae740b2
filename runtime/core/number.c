// The C library finds the digits, and this file lays them out, so the locale's decimal mark
// never shows. Large and small floats take an exponent where JavaScript gives them one.
#include "core/number.h"

#include "core/text.h"
#include "core/types.h"
#include "os/text.h"
#include "ssc/core.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static void write_zeros(SscBuffer *buffer, int count) {
    if (count > 0) memset(ssc_buffer_extend(buffer, (size_t)count), '0', (size_t)count);
}

static inline void write_digits(SscBuffer *buffer, uint64_t number, unsigned base) {
    size_t count = 1;
    for (uint64_t rest = number; rest >= base; rest /= base)
        count++;
    char *digits = ssc_buffer_extend(buffer, count);
    for (; count > 0; number /= base)
        digits[--count] = "0123456789abcdef"[number % base];
}

// The value is 0.DIGITS times ten to the `point`.
typedef struct {
    char digits[DBL_DECIMAL_DIG];
    int count, point;
} Decimal;

static bool reads_back(const char *text, double x, bool is_single) {
    return (is_single ? strtof(text, NULL) : strtod(text, NULL)) == x;
}

// A power of two is twice as far from the float above as from the one below. So where the nearest
// digits are too low to read back, the next may not be too high.
static bool reads_back_raised(char *text, double x, bool is_single) {
    char *last = strchr(text, 'e') - 1;
    if (frexp(x, &(int){0}) != 0.5 || *last == '9') return false;
    ++*last;
    return reads_back(text, x, is_single);
}

// Any number that has a form of up to DBL_DIG digits shows it at that precision, but for zeros.
static Decimal shortest_decimal(double x, bool is_single) {
    char text[48];
    int precision = x < (is_single ? FLT_MIN : DBL_MIN) ? 1 : is_single ? FLT_DIG : DBL_DIG;
    do
        snprintf(text, sizeof text, "%.*e", precision++ - 1, x);
    while (!reads_back(text, x, is_single) && !reads_back_raised(text, x, is_single));

    Decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++)
        if (is_digit(*at)) decimal.digits[decimal.count++] = *at;
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    decimal.point = (int)strtol(at + 1, NULL, 10) + 1;
    return decimal;
}

static void write_shortest(SscBuffer *buffer, double x, bool is_single) {
    Decimal decimal = shortest_decimal(x, is_single);
    bool has_exponent = decimal.point > 21 || decimal.point < -5;
    int point = has_exponent ? 1 : decimal.point;
    int whole = point < 0 ? 0 : point < decimal.count ? point : decimal.count;
    ssc_buffer_add(buffer, decimal.digits, (size_t)whole);
    write_zeros(buffer, point > 0 ? point - whole : 1);
    if (whole < decimal.count) ssc_buffer_add_c(buffer, ".");
    write_zeros(buffer, -point);
    ssc_buffer_add(buffer, decimal.digits + whole, (size_t)(decimal.count - whole));
    if (!has_exponent) return;
    ssc_buffer_add_c(buffer, decimal.point > 0 ? "e" : "e-");
    write_digits(buffer, (uint64_t)abs(decimal.point - 1), 10);
}

static void write_sign(SscBuffer *buffer, bool is_negative, SscNumberStyle style) {
    if (is_negative || style.has_plus) ssc_buffer_add(buffer, is_negative ? "-" : "+", 1);
}

static void write_fixed(SscBuffer *buffer, double x, SscNumberStyle style) {
    char text[DBL_MAX_10_EXP + 128];
    int length = snprintf(text, sizeof text, "%.*f", style.decimals, fabs(x));
    write_sign(buffer, x < 0 && strpbrk(text, "123456789"), style);
    ssc_buffer_add(buffer, text, strspn(text, "0123456789"));
    if (style.decimals == 0) return;
    ssc_buffer_add_c(buffer, ".");
    ssc_buffer_add_c(buffer, text + length - style.decimals);
}

static void write_real(SscBuffer *buffer, double x, bool is_single, SscNumberStyle style) {
    if (isfinite(x) && style.decimals >= 0) {
        write_fixed(buffer, x, style);
        return;
    }
    write_sign(buffer, x < 0, style);
    x = fabs(x);
    if (!isfinite(x))
        ssc_buffer_add_c(buffer, isnan(x) ? "nan" : "infinity");
    else if (x < (is_single ? 0x1p24 : 0x1p53) && x == (double)(int64_t)x)
        write_digits(buffer, (uint64_t)x, 10);
    else
        write_shortest(buffer, x, is_single);
}

void ssc_write_number(SscBuffer *buffer, const SscType *type, const void *value,
                      SscNumberStyle style) {
    if (ssc_is_real(type)) {
        write_real(buffer, ssc_read_real(type, value), type->kind == SSC_KIND_FLOAT32, style);
        return;
    }
    int64_t number = ssc_read_integer(type, value);
    if (style.is_hexadecimal) {
        write_digits(buffer, (uint64_t)number & UINT64_MAX >> (64 - 8 * type->size), 16);
        return;
    }
    bool is_negative = number < 0 && type->kind != SSC_KIND_UINT64;
    write_sign(buffer, is_negative, style);
    write_digits(buffer, is_negative ? -(uint64_t)number : (uint64_t)number, 10);
    if (style.decimals > 0) ssc_buffer_add_c(buffer, ".");
    write_zeros(buffer, style.decimals);
}

static SscString without_sign(SscString text) {
    bool has_sign = text.length > 0 && (*text.bytes == '-' || *text.bytes == '+');
    return (SscString){text.bytes + has_sign, text.length - has_sign};
}

bool ssc_parse_int(SscString text, int32_t *value) {
    text = ssc_without_spaces(text);
    SscString digits = without_sign(text);
    if (digits.length == 0) return false;
    int64_t number = 0, most = (int64_t)INT32_MAX + (*text.bytes == '-');
    for (ptrdiff_t i = 0; i < digits.length; i++) {
        number = number * 10 + (digits.bytes[i] - '0');
        if (!is_digit(digits.bytes[i]) || number > most) return false;
    }
    *value = (int32_t)(*text.bytes == '-' ? -number : number);
    return true;
}

bool ssc_parse_float(SscString text, double *value) {
    text = ssc_without_spaces((SscString){ssc_string_to_c(text), text.length});
    SscString digits = without_sign(text);
    bool is_decimal = (ptrdiff_t)strspn(digits.bytes, "0123456789.eE+-") == digits.length;
    bool is_named = ssc_string_equal(digits, (SscString){"infinity", 8}) ||
                    ssc_string_equal(digits, (SscString){"nan", 3});
    if (digits.length == 0 || !(is_decimal || is_named)) return false;
    char *end;
    *value = ssc_os_read_number(text.bytes, &end);
    return end == text.bytes + text.length;
}
