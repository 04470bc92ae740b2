// The stages in which code runs. What differs between them is in one table.
#pragma once

#include <stdbool.h>

typedef enum {
    STAGE_HOST,
    STAGE_VERTEX,
    STAGE_FRAGMENT,
    STAGE_SPLICED, // of a piece, which runs in whichever shader it is spliced into
    STAGE_COMPUTE, // the rounds of a pass
    STAGE_CORES,   // the same rounds, lowered for C
    STAGE_COUNT,
} Stage;

typedef unsigned StageSet;

typedef struct {
    const char *word;    // its quote's keyword, its `stage` key, and its text's field in SscShader
    const char *phrase;  // "the vertex stage"
    const char *where;   // "in the vertex stage"
    const char *to_host; // the escape that reaches the host from it
    const char *file_extension;
    const char *runtime_flag; // among SscInput.stages

    // The shader that hands over to it, and passes it varyings. Otherwise STAGE_HOST.
    Stage follows;
    Stage runs_as; // in GL, if it is not a stage of its own there
    bool writes_colors;
    bool is_pass;
    bool may_print;
} StageInfo;

extern const StageInfo stages[STAGE_COUNT];

// Each stage that GL has, in the order in which they run.
#define EACH_SHADER_STAGE(name) for (Stage name = STAGE_HOST + 1; name < STAGE_SPLICED; name++)

enum { ALL_SHADER_STAGES = (1U << STAGE_SPLICED) - (1U << (STAGE_HOST + 1)) };

static inline StageSet stage_set(Stage stage) {
    return 1U << stage;
}

static inline Stage gl_stage(Stage stage) {
    return stages[stage].runs_as ? stages[stage].runs_as : stage;
}

// The shader stage with this word, or STAGE_HOST.
Stage stage_named(const char *word);
