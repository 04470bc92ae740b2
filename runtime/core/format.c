// `format`. A placeholder is {} or {:[<>^][+][0][width][.decimals[f]][x]}.
#include "core/print.h"
#include "core/types.h"
#include "core/utf8.h"

enum { MOST_DECIMALS = 100, MOST_WIDTH = 100000 };

typedef struct {
    char alignment; // or 0: then numbers go right, and the rest left
    bool has_zeros;
    int width;
    SscNumberStyle style;
} Placeholder;

static bool accept(const char **at, char wanted) {
    bool is_there = **at == wanted;
    *at += is_there;
    return is_there;
}

// Stops once past `most`, and so leaves a digit or a value that the caller refuses.
static int read_number(const char **at, int most) {
    int number = 0;
    while (**at >= '0' && **at <= '9' && number <= most)
        number = number * 10 + (*(*at)++ - '0');
    return number;
}

// Reads from just after the opening brace.
static Placeholder read_placeholder(const char **at, SscSite site) {
    const char *start = *at - 1;
    Placeholder result = {.style = SSC_PLAIN_NUMBERS};
    if (accept(at, ':')) {
        if (**at == '<' || **at == '>' || **at == '^') result.alignment = *(*at)++;
        result.style.has_plus = accept(at, '+');
        result.has_zeros = accept(at, '0');
        result.width = read_number(at, MOST_WIDTH);
        if (accept(at, '.')) {
            result.style.decimals = read_number(at, MOST_DECIMALS);
            accept(at, 'f'); // as C and Python write it
        }
        result.style.is_hexadecimal = accept(at, 'x');
    }
    if (result.width > MOST_WIDTH || result.style.decimals > MOST_DECIMALS)
        ssc_fault(site, "a placeholder has a width of at most %d, and at most %d decimals",
                  MOST_WIDTH, MOST_DECIMALS);
    if (!accept(at, '}'))
        ssc_fault(site, "`%.*s` is not a placeholder like {} or {:8.2}; write {{ for a brace",
                  (int)strcspn(start, "}") + 1, start);
    return result;
}

static void insert(SscBuffer *buffer, size_t at, char filler, size_t count) {
    size_t moved = buffer->length - at;
    ssc_buffer_extend(buffer, count);
    memmove(buffer->bytes + at + count, buffer->bytes + at, moved);
    memset(buffer->bytes + at, filler, count);
}

// Widens what was written from `start` on.
static void pad(SscBuffer *buffer, size_t start, Placeholder placeholder, bool is_number) {
    size_t written = ssc_utf8_count(buffer->bytes + start, buffer->length - start);
    if (written >= (size_t)placeholder.width) return;
    size_t missing = (size_t)placeholder.width - written;
    if (placeholder.has_zeros && is_number) {
        bool has_sign = buffer->bytes[start] == '-' || buffer->bytes[start] == '+';
        insert(buffer, start + has_sign, '0', missing);
        return;
    }
    bool goes_right = placeholder.alignment ? placeholder.alignment == '>' : is_number;
    size_t before = goes_right ? missing : placeholder.alignment == '^' ? missing / 2 : 0;
    insert(buffer, start, ' ', before);
    insert(buffer, buffer->length, ' ', missing - before);
}

static void write_padded(SscBuffer *buffer, const SscType *type, const void *value,
                         Placeholder placeholder) {
    if (placeholder.style.is_hexadecimal && ssc_is_real(type))
        ssc_fault(buffer->site, "{:x} needs an Int, but was given a Float");
    size_t start = buffer->length;
    ssc_write_value(buffer, type, value, placeholder.style);
    bool is_number = type->kind >= SSC_KIND_INT && type->kind <= SSC_KIND_UINT64;
    if (placeholder.width) pad(buffer, start, placeholder, is_number);
}

SscString ssc_format(SscString pattern, const SscType *type, const void *values, SscSite site) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, site);
    pattern.bytes = ssc_string_to_c(pattern);
    int used = 0, given = ssc_argument_count(type);
    for (const char *at = pattern.bytes; at < pattern.bytes + pattern.length;) {
        char byte = *at++;
        if (byte != '{' || accept(&at, '{')) {
            if (byte == '}') accept(&at, '}');
            *ssc_buffer_extend(&buffer, 1) = byte;
            continue;
        }
        Placeholder placeholder = read_placeholder(&at, site);
        if (used++ >= given) continue;
        SscField part = type->fields[used - 1];
        write_padded(&buffer, part.type, (const char *)values + part.offset, placeholder);
    }
    if (used != given)
        ssc_fault(site, "the pattern has %d placeholder%s, but was given %d value%s", used,
                  used == 1 ? "" : "s", given, given == 1 ? "" : "s");
    return ssc_buffer_finish(&buffer);
}
