// What was expected is found by asking the automaton which tokens it would accept. Habits from
// other languages get a remedy of their own.
#include "syntax/complaint.h"

#include <string.h>

#include "base/utf8.h"

// ---- The text itself

static bool looks_like_utf16(const Source *source) {
    const char *text = source->text;
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) return true;
    return source->length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] &&
           !text[1] == !text[3];
}

// The offset of the first byte that is NUL or not UTF-8, which is the terminator's if all is well.
static int end_of_text(const Source *source) {
    int length = (int)strlen(source->text);
    for (int at = 0; at < length;) {
        uint64_t word;
        if (at + 8 <= length &&
            !(*(uint64_t *)memcpy(&word, source->text + at, 8) & 0x8080808080808080U)) {
            at += 8;
            continue;
        }
        Character character = utf8_decode(source->text + at);
        if (!character.is_valid) return at;
        at += character.length;
    }
    return length;
}

bool check_text(Builder *b) {
    const Source *source = b->source;
    if (source->length > MAX_SOURCE_SIZE) {
        report(b->diagnostics, (Span){source, 0, 0}, "this file is larger than %d MiB",
               MAX_SOURCE_SIZE >> 20);
        return false;
    }
    int end = end_of_text(source);
    if (end == source->length) return true;

    Span span = {source, end, end + 1};
    unsigned char byte = (unsigned char)source->text[end];
    Diagnostic *error;
    if (looks_like_utf16(source))
        error = report(b->diagnostics, (Span){source, 0, 0}, "this file is UTF-16, not UTF-8");
    else if (byte)
        error = report(b->diagnostics, span, "the byte 0x%02X is not valid UTF-8", byte);
    else
        error =
            report(b->diagnostics, span, "this file holds a NUL byte, so it is not source text");
    report_help(b->diagnostics, error, "save it as UTF-8 text");
    return false;
}

// ---- Malformed tokens

static const char *quote_token(const Context *c, const Token *token) {
    enum { LONGEST = 40 };
    int length = token->end - token->start;
    if (token->kind == TOKEN_END) return "the end of the file";
    if (token->kind == TOKEN_STRING) return "a string";
    return arena_format(c->builder->arena, "`%.*s%s`", length > LONGEST ? LONGEST : length,
                        spelling(c->builder, token), length > LONGEST ? "..." : "");
}

static const char *character_remedy(uint32_t code) {
    if (code == '\'' || code == '`' || (code >= 0x2018 && code <= 0x201f))
        return "strings are written in straight double quotes: \"text\"";
    if (code == '@') return "a macro's name follows its `@` directly";
    if (code == '$') return "`$` starts open code, `$<e>`, or an open splice, `$[e]`";
    return code >= 0x80 ? "outside strings and comments, programs are written in ASCII" : NULL;
}

static bool complain_about_spelling(const Context *c, const Token *token) {
    Diagnostics *diagnostics = c->builder->diagnostics;
    Span span = span_of(c->builder, token);
    uint32_t code = utf8_decode(spelling(c->builder, token)).code;
    switch (token->kind) {
    case TOKEN_UNCLOSED_STRING:
        span.end = span.start + 1;
        report(diagnostics, span, "this string is never closed")->help =
            "a string ends on the line where it starts; write `\\n` for a line break";
        return true;
    case TOKEN_BAD_NUMBER:
        report(diagnostics, span, "%s is not a number", quote_token(c, token))->help =
            "numbers look like 12, 1_000, 0xff, 0.5 and 1e-3, with no suffix";
        return true;
    case TOKEN_BAD_CHARACTER:
        report(diagnostics, span, "unexpected character %s (U+%04X)", quote_token(c, token), code)
            ->help = character_remedy(code);
        return true;
    default: return false;
    }
}

// ---- Brackets

bool is_awaited(const Context *c, int closer) {
    for (int i = c->brackets.count - 1; i >= 0; i--)
        if (closer_of(c->brackets.items[i].opener.kind) == closer) return true;
    return false;
}

static bool accepts(const Context *c, int kind) {
    return automaton_accepts(c->automaton, kind);
}

static const char *punctuation(int kind) {
    switch (kind) {
    case TOKEN_SEMICOLON: return "`;`";
    case TOKEN_COMMA: return "`,`";
    case TOKEN_COLON: return "`:`";
    case TOKEN_EQUALS: return "`=`";
    case TOKEN_ARROW: return "`->`";
    case TOKEN_IN: return "`in`";
    case TOKEN_PAREN: return "`(`";
    case TOKEN_BRACE: return "`{`";
    case TOKEN_PAREN_END: return "`)`";
    case TOKEN_SQUARE_END: return "`]`";
    case TOKEN_BRACE_END: return "`}`";
    default: return "`>`";
    }
}

static Span after_previous(const Context *c) {
    return (Span){c->builder->source, c->previous.end, c->previous.end};
}

static void complain_about_opener(const Context *c, const Token *token) {
    Builder *b = c->builder;
    const Token *opener = &LAST(c->brackets).opener;
    const char *closer = punctuation(closer_of(opener->kind));
    bool blames_suspect = c->suspect.kind && c->suspect.start > opener->start &&
                          closer_of(c->suspect.kind) == closer_of(opener->kind);
    if (blames_suspect) opener = &c->suspect;

    Diagnostic *error = report(b->diagnostics, span_of(b, opener), "this %s is never closed",
                               quote_token(c, opener));
    if (blames_suspect)
        report_help(b->diagnostics, error,
                    "going by the indentation, the %s that closes it is "
                    "meant for an earlier bracket",
                    closer);
    else if (token->kind == TOKEN_END)
        report_label(b->diagnostics, error, after_previous(c), "the file ends here, with no %s",
                     closer);
    else
        report_label(b->diagnostics, error,
                     span_of(b, c->previous.kind == TOKEN_GREATER ? &c->previous : token),
                     "expected %s before this", closer);

    const char *text = spelling(b, opener);
    if (text[0] == '<' && text[1] > ' ' && opener->start > 0 && text[-1] == ' ')
        error->help = "to compare, put a space on both sides of `<`, or on neither";
}

static bool leaves_bracket_open(const Context *c, const Token *token) {
    int closer = closer_of(LAST(c->brackets).opener.kind);
    if (closer == TOKEN_END || closer == token->kind) return false;
    if (is_closer(token->kind) && token->kind != TOKEN_END) return is_awaited(c, token->kind);
    if (token->kind == TOKEN_GREATER && is_awaited(c, TOKEN_QUOTE_END)) return accepts(c, closer);
    if (c->previous.kind == TOKEN_GREATER && closer != TOKEN_QUOTE_END &&
        is_awaited(c, TOKEN_QUOTE_END))
        return token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_END;
    bool ends_statement =
        token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_END ||
        (token->starts_line && is_keyword(token->kind) && token->kind != TOKEN_ELSE);
    return ends_statement && accepts(c, closer);
}

// ---- What was expected

// After a whole operand, any operator or further term would do. Naming those helps nobody.
static bool is_worth_naming(const Context *c, int kind) {
    switch (kind) {
    case TOKEN_EQUALS: return !accepts(c, TOKEN_PLUS);
    case TOKEN_COMMA: return !accepts(c, TOKEN_SEMICOLON);
    case TOKEN_ARROW: return !accepts(c, TOKEN_QUESTION) || accepts(c, TOKEN_COLON);
    case TOKEN_COLON: return !accepts(c, TOKEN_PLUS);
    case TOKEN_PAREN: return !accepts(c, TOKEN_ERROR);
    default: return true;
    }
}

static const char *expected_operand(const Context *c) {
    if (accepts(c, TOKEN_STAR) || (c->follows_operand && accepts(c, TOKEN_ARROW))) return NULL;
    if (accepts(c, TOKEN_ERROR) && !accepts(c, TOKEN_INT)) return "a type";
    if (accepts(c, TOKEN_INT) && !accepts(c, TOKEN_BRACE)) return "an expression";
    if (accepts(c, TOKEN_NAME)) return "a name";
    if (accepts(c, TOKEN_STRING)) return "a string";
    return accepts(c, TOKEN_DEF) ? "a declaration" : NULL;
}

static const char *expectation(const Context *c) {
    static const int kinds[] = {TOKEN_COLON,      TOKEN_EQUALS,    TOKEN_ARROW,
                                TOKEN_IN,         TOKEN_PAREN,     TOKEN_BRACE,
                                TOKEN_COMMA,      TOKEN_SEMICOLON, TOKEN_PAREN_END,
                                TOKEN_SQUARE_END, TOKEN_BRACE_END, TOKEN_QUOTE_END};
    const char *operand = expected_operand(c);
    if (operand) return operand;

    StringList names = {0};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (accepts(c, kinds[i]) && is_worth_naming(c, kinds[i]))
            PUSH(c->builder->arena, names, punctuation(kinds[i]));
    if (!names.count) return "`(`"; // of a call, after its type arguments

    Text text = {.arena = c->builder->arena};
    for (int i = 0; i < names.count; i++) {
        if (i > 0) text_append(&text, i == names.count - 1 ? " or " : ", ");
        text_append(&text, names.items[i]);
    }
    return text_string(&text);
}

// For an operator that other languages have.
static const char *operator_remedy(const Context *c, const Token *token) {
    const char *text = spelling(c->builder, token);
    int before = c->previous.kind;
    if (before == TOKEN_RANGE && token->kind == TOKEN_EQUALS)
        return "a range leaves out its end: write `0..n + 1`";
    if (before == TOKEN_RANGE || token->kind == TOKEN_RANGE)
        return "a range needs both ends; the rest of an array is `slice(a, 1)`";
    if (before == TOKEN_STAR && token->kind == TOKEN_STAR && !token->follows_space)
        return "a power is written `pow(x, y)`";
    if (starts_with(text, "??")) return "an optional's fallback is written `value_or(x, 2)`";
    if (token->kind == TOKEN_QUESTION) return "a choice is written `if (c) a else b`";
    if (token->kind == TOKEN_GREATER && before == TOKEN_EQUALS) return "the arrow is written `->`";
    if (token->kind == TOKEN_ARROW && before == TOKEN_PAREN_END && LAST(c->brackets).awaits_body)
        return "a result type is written `def f(): Int = 1`";
    if (token->kind == TOKEN_COLON && LAST(c->brackets).opener.kind == TOKEN_TYPE_BRACE)
        return "a record's value is written `Point(x: 1)`";
    if ((before == TOKEN_PLUS || before == TOKEN_MINUS) && c->previous.start > 0 &&
        spelling(c->builder, &c->previous)[-1] == *spelling(c->builder, &c->previous))
        return "there is no `++` or `--`: write `x += 1`";
    return NULL;
}

static bool seems_to_lend(const Context *c, const Token *token) {
    const char *before = spelling(c->builder, &c->previous);
    return token->kind == TOKEN_INOUT || token->kind == TOKEN_AMPERSAND ||
           starts_with(before, "out ") || starts_with(before, "ref ");
}

static const char *remedy(const Context *c, const Token *token) {
    const char *text = spelling(c->builder, token);
    int before = c->previous.kind;
    if (starts_with(text, "//") || starts_with(text, "/*")) return "comments start with `#`";
    if (token->kind == TOKEN_ELSE && before == TOKEN_SEMICOLON)
        return "remove the `;` before `else`";
    if (closer_of(token->kind) == TOKEN_BRACE_END && accepts(c, TOKEN_INT))
        return "a block is written `( a; b )`, and a record's value `Point(x: 1)`";
    if (token->kind == TOKEN_LESS && accepts(c, TOKEN_QUESTION))
        return "type arguments are written `Int Array` or `Map{String, Int}`";
    if (before == TOKEN_FOR || (LAST(c->brackets).heads == TOKEN_FOR && !accepts(c, TOKEN_PLUS)))
        return "a loop is written `for (i in 0..n) body`";
    if (LAST(c->brackets).heads == TOKEN_DEF && seems_to_lend(c, token))
        return "a parameter that changes the caller's value is written `x: inout Float`";
    if (LAST(c->brackets).heads == TOKEN_DEF && before == TOKEN_NAME && accepts(c, TOKEN_COLON))
        return "a parameter is written `name: Type`";
    if (LAST(c->brackets).awaits_body && accepts(c, TOKEN_QUESTION))
        return "after a result type, the body follows `=`: `def f(): Int = 1`";
    if (is_keyword(token->kind) && accepts(c, TOKEN_NAME) && !accepts(c, TOKEN_ERROR))
        return arena_format(c->builder->arena, "%s is a reserved word", quote_token(c, token));
    if (c->follows_operand && accepts(c, TOKEN_IF)) return "put brackets around the condition";
    return operator_remedy(c, token);
}

// The error is just after a `>` that might have compared, or at a later `>` that has no quote left.
static bool complain_about_early_end(const Context *c, const Token *token) {
    bool is_next = c->previous.kind == TOKEN_QUOTE_END && c->previous.start == c->early_end.start;
    bool is_spare = !is_awaited(c, TOKEN_QUOTE_END) &&
                    (token->kind == TOKEN_GREATER || c->previous.kind == TOKEN_GREATER);
    if (!c->early_end.kind || !(is_next || is_spare)) return false;
    report(c->builder->diagnostics, span_of(c->builder, &c->early_end), "this `>` ends the quote")
        ->help = "to compare, put a space on both sides of `>`, or on neither, and do not end the "
                 "line with it; or put the comparison in brackets";
    return true;
}

void complain_about_token(const Context *c, const Token *token) {
    Builder *b = c->builder;
    if (complain_about_spelling(c, token) || complain_about_early_end(c, token)) return;
    if (leaves_bracket_open(c, token)) {
        complain_about_opener(c, token);
        return;
    }
    Span span = token->kind == TOKEN_END ? after_previous(c) : span_of(b, token);
    if (is_closer(token->kind) && !is_awaited(c, token->kind)) {
        report(b->diagnostics, span, "this %s closes nothing", quote_token(c, token));
        return;
    }
    report(b->diagnostics, span, "expected %s, found %s", expectation(c), quote_token(c, token))
        ->help = remedy(c, token);
}

void complain_about_separator(const Context *c, int separator, const Token *token) {
    Builder *b = c->builder;
    if (complain_about_early_end(c, token)) return;
    Diagnostic *error =
        report(b->diagnostics, after_previous(c), "missing %s", punctuation(separator));
    const Token *opener = &LAST(c->brackets).opener;
    if (separator == TOKEN_COMMA)
        report_label(b->diagnostics, error, span_of(b, opener), "or this %s is never closed",
                     quote_token(c, opener));
    else if (context_ends_row(c, token) && accepts(c, token->kind))
        error->help = "if the next line is meant to continue this one, indent it further";
}

void complain_about_member(const Context *c) {
    report(c->builder->diagnostics, span_of(c->builder, &c->previous), "expected a name after `.`");
}
