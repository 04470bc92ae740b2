// Sees through the calls that lead to a bind and a draw, by copying their statements in line.
#pragma once

#include "analyze/analysis.h"

typedef struct {
    const Analysis *analysis;
    const bool *is_refreshed_from; // by a variable's id
    Function *function;            // that the copy is for
    Table copies;                  // of variables, by the original
    Ir *work; // statements whose only effect is on variables of their own, or a fault
    Ir *bind; // the IR_BIND, once it has been met
    Ir *draw; // and then the draw
    int size;
    Span site; // the user's call, to which a fault in the library's code belongs
    bool has_failed;
} Flattened;

// Adds a lowered statement. False if it does anything but work out values, bind once and draw once.
bool flatten(Flattened *flat, const Ir *statement);
