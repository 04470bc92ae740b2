// Copies of lowered code that have variables of their own.
#pragma once

#include "ir/lowered.h"

typedef struct {
    Program *program;
    Table variables; // by the original, its copy
    Table values;    // by a variable, the expression that takes its place
    Table functions; // by the original, its copy
} Copier;

Variable *copy_variable(Copier *copier, const Variable *variable);

// Call it on all the code that shares variables, before copying any.
void copy_declared(Copier *copier, const Ir *code);

Ir *copy_code(Copier *copier, const Ir *code);

// A function that was copied may have no callers left, and a closure's may be only called.
void drop_unreached_functions(Lowered *lowered);
