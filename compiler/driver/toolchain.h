// From generated C to machine code, by the user's C compiler.
#pragma once

#include "driver/foreign.h"

// All that decides the result, apart from the files that the C compiler reads.
typedef struct {
    const char *c;
    Bytes bundle; // the assets that the build has made, for that C to embed
    StringList compiler;
    StringList flags;         // for the generated C and the user's alike
    StringList program_flags; // for the generated C alone; they come first
    StringList link_flags;
    ForeignCode foreign;
} BuildPlan;

typedef struct {
    Bytes binary;            // `bytes` is NULL after an error
    StringList files_read;   // by the C compiler and the linker
    struct timespec started; // by the clock that stamps files
} Product;

// These return false after an error.
bool plan_executable(Job *job, BuildPlan *plan);

// For --watch: the user's C sources as one shared object, and the program as another, which uses
// that one (or NULL) and finds the runtime in its host.
bool plan_foreign_library(Job *job, BuildPlan *plan);
bool plan_module(Job *job, BuildPlan *plan, bool optimized, const char *foreign_library);

// Works in a private temporary folder, which is gone afterwards, even after Ctrl-C.
Product toolchain_build(Job *job, const BuildPlan *plan);
