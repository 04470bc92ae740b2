// Which values of a fragment shader no step, choice or index can see.
//
// A *step* is anything that can turn the last bit of a number into a large difference: `floor`, a
// comparison, a texture coordinate, a depth. The library marks the built-ins that are no steps as
// `smooth`. A value is unseen if it reaches nothing but a colour, and only by smooth work.
#pragma once

#include "analyze/analysis.h"

typedef struct {
    const Analysis *analysis;
    enum { NOT_ASKED, SMOOTH, STEPPED } * functions; // by id
    int *unseen_uses;                                // of variables, by id
} Sight;

// Sets `is_unseen` on the nodes of every shader that writes colours.
Sight find_unseen_values(const Analysis *analysis);

// Whether a function, and all that it calls, has no step.
bool function_is_smooth(Sight *sight, const Function *function);
