// Which function values may outlive the statement that makes them. One that is only called, or
// passed down to parameters that are only called, does not. Nor can it be compared.
#pragma once

#include "ir/lowered.h"

typedef struct {
    IrList closures; // the IR_FUNCTION nodes
    bool *variables; // by id, whether the function value in one may outlive its call
} Outliving;

// It needs the `captures` of the functions.
Outliving find_outliving(Program *program, FunctionList functions);
