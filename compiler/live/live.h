// What a build for live reload adds to a program, so that one version can take over from another.
// See the runtime's ssc/live.h.
#pragma once

#include "ir/lowered.h"
#include "live/fingerprint.h"

typedef struct {
    Variable *variable;
    Fingerprint key;
} LiveVariable;

typedef struct {
    Function *function; // as lowered
    Fingerprint key, fingerprint;
} LiveFunction;

typedef struct Live {
    Program *program;
    Fingerprinter printer;
    Function own_setup; // without the library's variables, which come and go with their uses

    LIST(LiveVariable) variables;
    LIST(LiveFunction) functions;
    Table numbers; // of the functions, in that list
    Fingerprint setup_fingerprint;
} Live;

// Before analysis: makes setup skip what the state already holds.
Live *live_prepare(Program *program);

// After lowering: fills in the tables.
void live_describe(Live *live, const Lowered *lowered);

// Where a function value is in `functions`.
int *live_function_number(Live *live, const Function *lowered);
