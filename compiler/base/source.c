// Lines are found by binary search. Columns are counted from the start of the line or, in a long
// line, from the nearest milestone, so that no look-up reads more than a few hundred bytes.
#include "base/source.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { MILESTONE_STEP = 256 };

static TextCount count_on(TextCount count, const char *text, int start, int end) {
    for (int i = start; i < end; i++) {
        if (utf8_is_continuation(text[i])) continue;
        count.characters++;
        count.utf16_units += (unsigned char)text[i] >= 0xf0 ? 2 : 1;
    }
    return count;
}

static void place_milestones(Arena *arena, Source *source) {
    int last = source->length / MILESTONE_STEP;
    source->milestones = NEW_ARRAY(arena, TextCount, last + 1);
    for (int i = 0; i < last; i++)
        source->milestones[i + 1] = count_on(source->milestones[i], source->text,
                                             i * MILESTONE_STEP, (i + 1) * MILESTONE_STEP);
}

// A line ends with LF, CRLF or CR. The search stops at a NUL, beyond which nothing is parsed.
static void find_lines(Arena *arena, Source *source) {
    const char *line = source->text;
    for (;;) {
        PUSH(arena, source->line_starts, (int)(line - source->text));
        size_t length = strcspn(line, "\r\n");
        if (length > MILESTONE_STEP && !source->milestones) place_milestones(arena, source);
        line += length;
        if (!*line) return;
        line += line[0] == '\r' && line[1] == '\n' ? 2 : 1;
    }
}

Source *source_create(Arena *arena, const char *path, const char *text, int length) {
    int mark = starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .text = text + mark, .length = length - mark};
    find_lines(arena, source);
    return source;
}

int source_line(const Source *source, int offset) {
    int low = 1;
    int high = source->line_starts.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int source_line_end(const Source *source, int line) {
    if (line == source->line_starts.count) return source->length;
    int start = source->line_starts.items[line - 1];
    int end = source->line_starts.items[line] - 1;
    return end > start && source->text[end - 1] == '\r' ? end - 1 : end;
}

static TextCount count_before(const Source *source, int offset) {
    int milestone = offset / MILESTONE_STEP;
    return count_on(source->milestones[milestone], source->text, milestone * MILESTONE_STEP,
                    offset);
}

TextCount source_count(const Source *source, int start, int end) {
    if (!source->milestones || end - start <= MILESTONE_STEP)
        return count_on((TextCount){0}, source->text, start, end);
    TextCount from = count_before(source, start);
    TextCount to = count_before(source, end);
    return (TextCount){to.characters - from.characters, to.utf16_units - from.utf16_units};
}

Position source_position(const Source *source, int offset) {
    int line = source_line(source, offset);
    int start = source->line_starts.items[line - 1];
    return (Position){line, source_count(source, start, offset).characters + 1};
}

const char *span_describe(Arena *arena, Span span) {
    if (!span.source) return "ssc";
    Position position = source_position(span.source, span.start);
    return arena_format(arena, "%s:%d:%d", span.source->path, position.line, position.column);
}

const char *span_text(Arena *arena, Span span) {
    return arena_copy_text(arena, span.source->text + span.start, (size_t)(span.end - span.start));
}
