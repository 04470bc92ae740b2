// What was decided about each loop that draws. The runtime merges draws in a row in any loop; a
// *run* also skips the comparing.
#pragma once

#include "ir/lowered.h"

// What comes between the draws of one round and those of the next.
typedef struct {
    enum { NO_OBSTACLE, SETTINGS_MAY_DIFFER, ARRAY_WRITTEN, STATE_CHANGED } kind;
    bool is_certain;  // no branch of the user's can avoid it
    Span at;          // the innermost place in the user's source
    const char *name; // of the array, or of the function that makes the change

    // Two such places whose shaders take turns, which only a joint program can merge.
    bool switches_shaders;
    Span one_bind, other_bind;
} Obstacle;

typedef struct {
    Obstacle obstacle;
    bool is_run;
    VariableList assumed_steady; // that its run does not look at again
} DrawLoop;

// Whether an IR_JOIN_RUN has arrays or textures that may change from round to round.
static inline bool run_mixes(const Ir *join) {
    int operand = 1;
    EACH (input, join->shader->inputs) {
        if (input->is_steady || ir_operand(join, operand++)->is_unchanging) continue;
        if (input->kind == INPUT_ATTRIBUTE || input->kind == INPUT_TEXTURE) return true;
    }
    return false;
}

typedef struct DrawLoops {
    Table by_node;
    LIST(DrawLoop *) all;
} DrawLoops;
