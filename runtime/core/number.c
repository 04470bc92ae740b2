// This file lays out the digits, so the locale's decimal mark never shows. Large and small floats
// take an exponent where JavaScript gives them one.
#include "core/number.h"

#include "core/shortest.h"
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

enum { MOST_DIGITS = 20 };

// Writes backwards, and gives the start. Two digits at a time halve the chain of divisions.
static char *put_digits(char *end, uint64_t number) {
    for (; number >= 100; number /= 100) {
        unsigned pair = (unsigned)(number % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    *--end = (char)('0' + (unsigned)number % 10);
    if (number >= 10) *--end = (char)('0' + (unsigned)number / 10);
    return end;
}

static void write_digits(SscBuffer *buffer, uint64_t number) {
    char room[MOST_DIGITS], *end = room + MOST_DIGITS, *digits = put_digits(end, number);
    ssc_buffer_add(buffer, digits, (size_t)(end - digits));
}

static void write_shortest(SscBuffer *buffer, double x, bool is_single) {
    SscDecimal decimal = ssc_shortest_decimal(x, is_single);
    char room[MOST_DIGITS], *digits = put_digits(room + MOST_DIGITS, decimal.digits);
    int count = (int)(room + MOST_DIGITS - digits), exponent = count + decimal.power - 1;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    bool has_exponent = exponent > 20 || exponent < -6;
    int point = has_exponent ? 1 : exponent + 1;
    int whole = point < 0 ? 0 : point < count ? point : count;
    ssc_buffer_add(buffer, digits, (size_t)whole);
    write_zeros(buffer, point > 0 ? point - whole : 1);
    if (whole < count) ssc_buffer_add_c(buffer, ".");
    write_zeros(buffer, -point);
    ssc_buffer_add(buffer, digits + whole, (size_t)(count - whole));
    if (!has_exponent) return;
    ssc_buffer_add_c(buffer, exponent > 0 ? "e" : "e-");
    write_digits(buffer, (uint64_t)abs(exponent));
}

static void write_hexadecimal(SscBuffer *buffer, uint64_t number) {
    if (number >= 16) write_hexadecimal(buffer, number / 16);
    ssc_buffer_add(buffer, &"0123456789abcdef"[number % 16], 1);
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
        write_digits(buffer, (uint64_t)x);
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
        write_hexadecimal(buffer, (uint64_t)number & UINT64_MAX >> (64 - 8 * type->size));
        return;
    }
    bool is_negative = number < 0 && type->kind != SSC_KIND_UINT64;
    write_sign(buffer, is_negative, style);
    write_digits(buffer, is_negative ? -(uint64_t)number : (uint64_t)number);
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

// Up to 15 digits and a power of ten for them are exact as floats, so one division rounds rightly.
static bool parse_short_decimal(SscString text, double *value) {
    SscString digits = without_sign(text);
    int64_t number = 0, scale = 0; // 0 before the point
    if (digits.length > DBL_DIG) return false;
    for (const char *at = digits.bytes; at < digits.bytes + digits.length; at++) {
        if (is_digit(*at))
            number = number * 10 + (*at - '0'), scale *= 10;
        else if (*at != '.' || scale++)
            return false;
    }
    if (digits.length == (scale != 0)) return false;
    *value = (double)number / (double)(scale ? scale : 1);
    if (*text.bytes == '-') *value = -*value;
    return true;
}

bool ssc_parse_float(SscString text, double *value) {
    if (parse_short_decimal(text, value)) return true;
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
