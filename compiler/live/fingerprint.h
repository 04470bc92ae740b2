// Fingerprints of checked code: numbers that change when its meaning may have, and not when it
// only moves, or when comments or other code change.
#pragma once

#include "ir/ir.h"

typedef uint64_t Fingerprint;

Fingerprint fingerprint_bytes(Fingerprint so_far, const void *bytes, size_t length);
Fingerprint fingerprint_text(Fingerprint so_far, const char *text);
Fingerprint fingerprint_number(Fingerprint so_far, uint64_t number);

typedef struct {
    Arena *arena;
    Table types, functions; // what is known of each, by address
    Table globals;          // the keys of the user's top-level variables, which may share names
    int walks;
} Fingerprinter;

// Of a type's name, and of the names and types of all that it holds.
Fingerprint fingerprint_type(Fingerprinter *printer, const Type *type);

// Of a function's body, the shaders that it binds, and every function that it calls, directly or
// not. The function values that they make do not count; those are added to `values`, if given.
Fingerprint fingerprint_function(Fingerprinter *printer, Function *function, FunctionList *values);
