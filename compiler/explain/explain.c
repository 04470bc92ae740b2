// Gathers notes by line, and writes the source with them.
#include "explain/explain.h"

#include <string.h>

#include "explain/notes.h"

static Line *find_line(Notes *notes, const Source *source, int number) {
    uintptr_t key[] = {(uintptr_t)source, (uintptr_t)number};
    return table_object(notes->arena, &notes->lines, key, sizeof key, sizeof(Line));
}

Line *line_at(Notes *notes, Span span) {
    if (!in_users_code(span)) return NULL;
    return find_line(notes, span.source, source_line(span.source, span.start));
}

void add_note(Notes *notes, Span span, const char *format, ...) {
    Line *line = line_at(notes, span);
    if (!line) return;
    Text note = {.arena = notes->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&note, format, arguments);
    va_end(arguments);
    if (!strings_contain(line->notes, note.bytes)) PUSH(notes->arena, line->notes, note.bytes);
}

const char *describe_line(Notes *notes, Span span, Span from) {
    if (!in_users_code(span)) return "the library";
    int line = source_line(span.source, span.start);
    if (span.source == from.source) return arena_format(notes->arena, "line %d", line);
    return arena_format(notes->arena, "%s:%d", span.source->path, line);
}

static void add_word(Text *text, bool is_wanted, const char *word) {
    if (is_wanted) text_format(text, "%s%s", text->length ? "+" : "", word);
}

static const char *describe_runs(Arena *arena, unsigned runs) {
    Text text = {.arena = arena};
    add_word(&text, runs & RUNS_IN_SETUP, "setup");
    add_word(&text, runs & RUNS_IN_RENDER, "render");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        add_word(&text, runs & stage_set(stage), stages[stage].word);
    add_word(&text, runs & RUNS_WHEN_CALLED, "export");
    return text_string(&text);
}

static int widest_label(Notes *notes, const Source *source) {
    size_t widest = 0;
    for (int number = 1; number <= source->line_starts.count; number++) {
        size_t width = strlen(describe_runs(notes->arena, find_line(notes, source, number)->runs));
        if (width > widest) widest = width;
    }
    return (int)widest;
}

static void write_source(Notes *notes, const Source *source, Text *out) {
    int width = widest_label(notes, source);
    text_format(out, "%s%s\n", out->length ? "\n" : "", source->path);
    for (int number = 1; number <= source->line_starts.count; number++) {
        const char *start = source->text + source->line_starts.items[number - 1];
        const char *end = source->text + source_line_end(source, number);
        const char *first = start + strspn(start, " \t");
        if (first >= end || *first == '#') continue;
        const Line *line = find_line(notes, source, number);
        text_format(out, "%5d %-*s | %.*s\n", number, width,
                    describe_runs(notes->arena, line->runs), (int)(end - start), start);
        EACH (note, line->notes)
            text_format(out, "%5s %*s = %s\n", "", width, "", note);
    }
}

void explain_program(const Compilation *compilation, Text *out) {
    Notes notes = {.arena = compilation->arena, .compilation = compilation};
    note_stages(&notes);
    EACH (shader, compilation->lowered->shaders) {
        if (shader->compute)
            note_pass(&notes, shader);
        else
            note_crossings(&notes, shader, shader->source->span);
    }
    note_waits(&notes);
    note_batches(&notes);
    EACH (source, compilation->sources) {
        if (!source->is_library) write_source(&notes, source, out);
    }
}
