// The values of literals, and the text of comments.
#include "syntax/build.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

int read_count(const char *text) {
    unsigned long long count = strtoull(text, NULL, 10);
    return count > INT_MAX ? INT_MAX : (int)count;
}

static const char *without_underscores(Builder *b, const Token *token) {
    char *digits = NEW_ARRAY(b->arena, char, token->end - token->start + 1);
    char *next = digits;
    for (int i = token->start; i < token->end; i++)
        if (b->source->text[i] != '_') *next++ = b->source->text[i];
    return digits;
}

// Hexadecimal gives the 32 bits themselves, so that colours and masks can be written.
Node *build_int(Builder *b, const Token *token) {
    Node *node = start_node(b, NODE_INT, token->start, token->end);
    const char *digits = without_underscores(b, token);
    bool is_negative = *digits == '-';
    digits += is_negative;
    bool is_hex = digits[1] == 'x' || digits[1] == 'X';
    unsigned long long magnitude = strtoull(digits, NULL, is_hex ? 16 : 10);
    if (magnitude > (is_hex ? UINT32_MAX : (unsigned)INT32_MAX + is_negative)) {
        Diagnostic *error =
            report(b->diagnostics, node->span, "this number does not fit in an Int");
        report_help(b->diagnostics, error, "%s",
                    is_hex ? "an Int has 32 bits, up to 0xffffffff"
                           : "an Int goes from -2147483648 to 2147483647; add `.0` for a Float");
        if (magnitude <= UINT32_MAX && !is_negative)
            report_help(
                b->diagnostics, error,
                "an Int ends at 2147483647; add `.0` for a Float, or write `0x%llx` for its "
                "32 bits, as in a hash",
                magnitude);
    }
    node->is_wrapped = !is_negative && magnitude > INT32_MAX;
    node->integer = (int32_t)(uint32_t)(is_negative ? -magnitude : magnitude);
    return node;
}

// The host program's locale may write a decimal comma.
static double read_float(const char *digits) {
    locale_t standard = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t before = uselocale(standard);
    double value = strtod(digits, NULL);
    uselocale(before);
    freelocale(standard);
    return value;
}

Node *build_float(Builder *b, const Token *token) {
    Node *node = start_node(b, NODE_FLOAT, token->start, token->end);
    node->real = read_float(without_underscores(b, token));
    if (isinf(node->real)) {
        Diagnostic *error =
            report(b->diagnostics, node->span, "this number does not fit in a Float");
        report_help(b->diagnostics, error, "the largest Float is about 1.797e308");
    }
    return node;
}

Node *build_bool(Builder *b, const Token *token) {
    Node *node = start_node(b, NODE_BOOL, token->start, token->end);
    node->boolean = *spelling(b, token) == 't';
    return node;
}

static void append_utf8(Text *out, uint32_t code) {
    static const unsigned char first_marks[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (int i = more; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(first_marks[more] | code);
    text_append_bytes(out, bytes, (size_t)more + 1);
}

// Both decoders take the offset of a backslash, and return the offset after the escape.
static int decode_unicode_escape(Builder *b, int start, Text *out) {
    const char *text = b->source->text + start;
    int digits = text[2] == '{' ? (int)strspn(text + 3, "0123456789abcdefABCDEF") : 0;
    if (digits == 0 || digits > 6 || text[3 + digits] != '}') {
        report(b->diagnostics, (Span){b->source, start, start + 2},
               "`\\u` takes up to six hexadecimal digits in braces, as in `\\u{e9}`");
        return start + 2;
    }
    Span span = {b->source, start, start + digits + 4};
    uint32_t code = (uint32_t)strtoul(text + 3, NULL, 16);
    if (code != 0 && is_unicode_scalar(code))
        append_utf8(out, code);
    else
        report(b->diagnostics, span, "U+%04X is not a character that a string can hold", code);
    return span.end;
}

static int decode_escape(Builder *b, int start, Text *out) {
    static const char letters[] = "ntr\"\\";
    static const char meanings[] = "\n\t\r\"\\";
    const char *letter = b->source->text + start + 1;
    if (*letter == 'u') return decode_unicode_escape(b, start, out);

    Span span = {b->source, start, start + 1 + utf8_decode(letter).length};
    const char *known = strchr(letters, *letter);
    if (known) {
        text_append_bytes(out, &meanings[known - letters], 1);
    } else {
        Diagnostic *error =
            report(b->diagnostics, span, "unknown escape `%.*s`", span.end - start, letter - 1);
        report_help(b->diagnostics, error,
                    "write `\\\\` for a backslash; the others are \\n \\t \\r \\\" and \\u{e9}");
    }
    return span.end;
}

Node *build_string(Builder *b, const Token *token) {
    const char *text = b->source->text;
    Text decoded = {.arena = b->arena};
    for (int at = token->start + 1; at < token->end - 1;) {
        size_t plain = strcspn(text + at, "\\\"");
        text_append_bytes(&decoded, text + at, plain);
        at += (int)plain;
        if (text[at] == '\\') at = decode_escape(b, at, &decoded);
    }
    Node *node = start_node(b, NODE_STRING, token->start, token->end);
    node->string.bytes = text_string(&decoded);
    node->string.length = (int)decoded.length;
    return node;
}

const char *comment_text(Builder *b, int start, int end) {
    char *text = NEW_ARRAY(b->arena, char, end - start + 1);
    char *next = text;
    for (const char *line = b->source->text + start; line < b->source->text + end;) {
        if (next > text) *next++ = '\n';
        line += strspn(line, "#");
        line += *line == ' ';
        size_t length = strcspn(line, "\r\n");
        next = (char *)memcpy(next, line, length) + length;
        line += length + strspn(line + length, " \t\v\f\r\n");
    }
    return text;
}
