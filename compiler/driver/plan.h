// A build is first set out as a plan, which is also the cache's key, and then carried out.
#pragma once

#include "driver/foreign.h"

// All that decides the result, apart from the files that the C compiler reads.
typedef struct {
    StringList units; // of generated C
    Bytes bundle;     // the assets that the build has made, for its one unit to embed
    StringList compiler;
    StringList flags;         // for the generated C and the user's alike
    StringList program_flags; // for the generated C alone; they come first
    StringList link_flags;
    ForeignCode foreign;
    bool is_cached; // its objects are taken from the cache, and put there
    bool is_hasty;  // those that are not there are compiled without optimization
} BuildPlan;

// Whether to split a program that is to be run here.
Splitting splitting_to_run(Arena *arena);

// These return false after an error.
bool plan_executable(Job *job, BuildPlan *plan);

// For --watch: the user's C sources as one shared object, and the program as another, which uses
// that one (or NULL) and finds the runtime in its host.
bool plan_foreign_library(Job *job, BuildPlan *plan);
bool plan_module(Job *job, BuildPlan *plan, bool optimized, const char *foreign_library);
