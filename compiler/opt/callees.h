// The parts of the pass that makes calls of function values direct. Each needs the `captures` of
// functions, and adds the functions that it makes to the list.
#pragma once

#include "ir/lowered.h"

// Whether an IR_APPLY can be a call of this function.
bool may_call_directly(const Ir *application, const Function *callee);

// The application becomes a call, with the same arguments.
void call_directly(Ir *application, Function *callee);

// specialize.c: a function that is given a closure where that is written gets a copy for it.
void specialize_functions(Program *program, FunctionList *functions);

// held_closures.c: a variable that only ever holds closures of one function calls that.
void open_held_closures(Program *program, FunctionList *functions);
