// Collects errors, and writes them for a terminal:
//
//     game.ssc:3:9: error: this `(` is never closed
//       3 | var x = (1 + 2
//         |         ^ opened here
//       help: …
//
// Source lines are redrawn cell by cell, so carets stay in place under tabs and wide characters,
// and control characters never reach the terminal.
#include "base/diagnostic.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "base/utf8.h"

enum {
    MAX_ERRORS = 50,
    TAB_WIDTH = 4,
    WINDOW_BYTES = 160, // of a longer line, only this much is shown,
    WINDOW_LEAD = 60,   // starting this far before the caret
};

static bool is_reported(const Diagnostics *diagnostics, const Diagnostic *error) {
    EACH (other, diagnostics->errors)
        if (same_span(other->span, error->span) && same_text(other->message, error->message))
            return true;
    return false;
}

static const char *format_message(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static const char *format_message(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vformat(&text, format, arguments);
    return text_string(&text);
}

Diagnostic *report(Diagnostics *diagnostics, Span span, const char *format, ...) {
    Diagnostic *error = NEW(diagnostics->arena, Diagnostic);
    va_list arguments;
    va_start(arguments, format);
    *error = (Diagnostic){span, .message = format_message(diagnostics->arena, format, arguments)};
    va_end(arguments);
    if (diagnostics->errors.count < MAX_ERRORS && !is_reported(diagnostics, error))
        PUSH(diagnostics->arena, diagnostics->errors, error);
    return error;
}

void report_label(Diagnostics *diagnostics, Diagnostic *error, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Label label = {span, format_message(diagnostics->arena, format, arguments)};
    va_end(arguments);
    PUSH(diagnostics->arena, error->labels, label);
}

void report_help(Diagnostics *diagnostics, Diagnostic *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->help = format_message(diagnostics->arena, format, arguments);
    va_end(arguments);
}

typedef struct {
    Text *out;
    const char *bold, *red, *blue, *plain; // escape sequences, or ""
    int gutter;                            // the width of line numbers
    const Source *source;                  // of the last excerpt,
    const char *line;                      // and its line as drawn, which labels in a row can share
} Renderer;

static bool is_unprintable(Character character) {
    uint32_t code = character.code;
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !character.is_valid || code < ' ' || (code >= 0x7f && code < 0xa0) || reorders_text;
}

// Draws the bytes from `start` to `end`, beginning at `cell`, and returns the cell after them.
static int draw_text(Text *out, const char *text, int start, int end, int cell) {
    while (start < end) {
        Character character = utf8_decode(text + start);
        int width = 1;
        if (character.code == '\t') {
            width = TAB_WIDTH - cell % TAB_WIDTH;
            text_format(out, "%*s", width, "");
        } else if (is_unprintable(character)) {
            text_append(out, "\xef\xbf\xbd");
        } else {
            int known = wcwidth((wchar_t)character.code);
            if (known >= 0) width = known;
            text_append_bytes(out, text + start, (size_t)character.length);
        }
        cell += width;
        start += character.length;
    }
    return cell;
}

static void draw_message(Text *out, const char *message) {
    for (;;) {
        int length = (int)strcspn(message, "\n");
        draw_text(out, message, 0, length, 0);
        if (!message[length]) return;
        text_append(out, "\n");
        message += length + 1;
    }
}

static int clamp(int value, int low, int high) {
    if (value < low) return low;
    return value > high ? high : value;
}

static int character_start(const Source *source, int offset) {
    for (int i = 0; i < 3 && offset > 0 && utf8_is_continuation(source->text[offset]); i++)
        offset--;
    return offset;
}

// The part of a line to show around an offset in it.
static Span window(Span line, int offset) {
    if (line.end - line.start <= WINDOW_BYTES) return line;
    int start = clamp(offset - WINDOW_LEAD, line.start, line.end - WINDOW_BYTES);
    return (Span){line.source, character_start(line.source, start),
                  character_start(line.source, start + WINDOW_BYTES)};
}

typedef struct {
    int start, end;
} Cells;

// Draws the first line of a span, and returns the cells that the span covers.
static Cells draw_line(Text *out, Span span, int number) {
    const Source *source = span.source;
    Span line = {source, source->line_starts.items[number - 1], source_line_end(source, number)};
    Span shown = window(line, span.start);
    int start = clamp(span.start, shown.start, shown.end);
    int end = clamp(span.end, start, shown.end);

    Cells cells;
    int indent = shown.start > line.start ? draw_text(out, "...", 0, 3, 0) : 0;
    cells.start = draw_text(out, source->text, shown.start, start, indent);
    cells.end = draw_text(out, source->text, start, end, cells.start);
    draw_text(out, source->text, end, shown.end, cells.end);
    text_append(out, shown.end < line.end ? "...\n" : "\n");
    return cells;
}

static void render_excerpt(Renderer *r, Label label, char mark, const char *colour) {
    int number = source_line(label.span.source, label.span.start);
    if (label.span.source != r->source) {
        text_format(r->out, "%s%*s-->%s %s\n", r->blue, r->gutter, "", r->plain,
                    span_describe(r->out->arena, label.span));
        r->source = label.span.source;
        r->line = "";
    }

    Text line = {.arena = r->out->arena};
    text_format(&line, "%s%*d |%s ", r->blue, r->gutter, number, r->plain);
    Cells cells = draw_line(&line, label.span, number);
    if (!same_text(line.bytes, r->line)) text_append(r->out, line.bytes);
    r->line = line.bytes;

    text_format(r->out, "%s%*s |%s %*s%s%c", r->blue, r->gutter, "", r->plain, cells.start, "",
                colour, mark);
    for (int i = cells.start + 1; i < cells.end; i++)
        text_append_bytes(r->out, &mark, 1);
    if (label.message) {
        text_append(r->out, " ");
        draw_message(r->out, label.message);
    }
    text_format(r->out, "%s\n", r->plain);
}

static void render_note(const Renderer *r, const char *kind, const char *message) {
    text_format(r->out, "%*s %s= %s:%s ", r->gutter, "", r->bold, kind, r->plain);
    draw_message(r->out, message);
    text_append(r->out, "\n");
}

static int gutter_for(Span span, int at_least) {
    int width = 2;
    for (int line = span.source ? source_line(span.source, span.start) : 0; line >= 10; line /= 10)
        width++;
    return width > at_least ? width : at_least;
}

static void render_error(Renderer *r, const Diagnostic *error) {
    text_format(r->out, "%s%s: %serror:%s%s ", r->bold, span_describe(r->out->arena, error->span),
                r->red, r->plain, r->bold);
    draw_message(r->out, error->message);
    text_format(r->out, "%s\n", r->plain);

    Label caret = {error->span, NULL};
    r->source = error->span.source;
    r->line = "";
    r->gutter = gutter_for(error->span, 4);
    EACH (label, error->labels) {
        r->gutter = gutter_for(label.span, r->gutter);
        if (!caret.message && error->span.source && same_span(label.span, error->span))
            caret = label;
    }
    if (error->span.source) render_excerpt(r, caret, '^', r->red);
    EACH (label, error->labels) {
        if (!label.span.source)
            render_note(r, "note", label.message);
        else if (label.message != caret.message)
            render_excerpt(r, label, '-', r->blue);
    }
    if (error->help) render_note(r, "help", error->help);
}

void diagnostics_render(const Diagnostics *diagnostics, bool colour, Text *out) {
    Renderer renderer = {out, "", "", "", "", .gutter = 0};
    if (colour)
        renderer = (Renderer){out, "\033[1m", "\033[1;31m", "\033[1;34m", "\033[0m", .gutter = 0};

    // `wcwidth` knows Unicode only in a UTF-8 locale, and the user's may be none.
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    EACH (error, diagnostics->errors) {
        if (error != diagnostics->errors.items[0]) text_append(out, "\n");
        render_error(&renderer, error);
    }
    uselocale(before);
    if (unicode) freelocale(unicode);

    if (diagnostics->errors.count == MAX_ERRORS)
        text_format(out, "\nstopped after %d errors\n", MAX_ERRORS);
}
