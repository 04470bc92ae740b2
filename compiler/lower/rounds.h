// The lowering of a pass.
//
// Its round is lowered three times. A *survey* finds what it writes, and so which arrays are owned
// and which are totals. Then come its GLSL and its C, in which each own element is a variable that
// `main` loads before the round and stores after it.
#pragma once

#include "lower/affine.h"
#include "lower/split.h"

// An array of the host that the pass writes.
typedef struct {
    Origin *array;
    Ir *index; // of the own element; NULL if no write is to one
    Affine place;
    Span first_at;    // of a contribution to that element
    Span owned_at;    // of a write that needs it to be owned
    Span totalled_at; // of a contribution to another element
    Variable *element;
} Written;

typedef struct {
    Total total;
    Origin *whole; // the array, or the variable
    int number;
    IrList places;     // of a variable: each part, on the host
    VariableList sums; // of a variable: each part, as the rounds so far have left it
} Gathered;

// In C, an index that moves by a literal step from one round of a span to the next.
typedef struct {
    Origin *array;
    Ir *index;
    Affine place;
    int32_t step;
    Variable *start;
} Walk;

typedef struct Rounds {
    bool is_survey;
    LIST(Written *) written;
    LIST(Gathered *) totals;
    LIST(Walk *) walks;

    // By a lowered node: the checked one that it reads, and the total that it contributes to.
    Table reads, contributions;
    Table late_reads; // by a checked read, the set of the own elements that may have been written
} Rounds;

static inline bool is_owned(const Written *written) {
    return written->index && !written->totalled_at.source;
}

// own.c
Written *written_array(Lowerer *l, Origin *array);
Value own_element(Lowerer *l, const Ir *node, Origin *array); // as a place; no code after an error
Ir *read_in_round(Lowerer *l, const Ir *node, Origin *array, Ir *index);
void survey_contribution(Lowerer *l, const Ir *element, Written *written);
void finish_survey(Lowerer *l, const Function *round);
void refuse_shared_variable(Lowerer *l, const Ir *node, const char *name);
Ir *index_in_stage(Lowerer *l, const Written *written);
Input *pass_input(Lowerer *l, const char *name, Ir *value); // that only the runtime reads

// totals.c
bool lower_contribution(Lowerer *l, const Ir *assignment); // false if it is none
void start_sums(Lowerer *l);
void finish_sums(Lowerer *l);
void count_contributions(Lowerer *l);
void add_totals_to_variables(Lowerer *host, const Rounds *rounds);

// span.c: the C.
Ir *view_of(Lowerer *l, Origin *array);
Ir *load_element(Lowerer *l, Origin *array, Ir *index);
void store_element(Lowerer *l, const Written *written, int number);
void run_span(Lowerer *l, Function *round);
