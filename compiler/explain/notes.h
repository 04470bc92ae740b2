// What is known of each line, as the parts of `ssc explain` gather it.
#pragma once

#include "ir/compilation.h"
#include "ir/lowered.h"

// When a line runs, as a set: a shader's stage as in a StageSet, or one of the host's times.
enum {
    RUNS_IN_SETUP = 1 << STAGE_COUNT,
    RUNS_IN_RENDER = RUNS_IN_SETUP << 1,
    RUNS_WHEN_CALLED = RUNS_IN_SETUP << 2, // by the program that embeds this one
};

typedef struct {
    unsigned runs;
    StringList notes;
} Line;

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    Table lines;
} Notes;

// The line that a span starts on, or NULL if it is not in the user's source.
Line *line_at(Notes *notes, Span span);
void add_note(Notes *notes, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// "line 12", with the file if it is not that of `from`; or "the library".
const char *describe_line(Notes *notes, Span span, Span from);

// What an input is, in the user's words and in backquotes.
const char *describe_input(Notes *notes, const Input *input);

void note_stages(Notes *notes);
void note_crossings(Notes *notes, const Shader *shader, Span at);
void note_pass(Notes *notes, const Shader *pass);
void note_waits(Notes *notes);
void note_batches(Notes *notes);
