// Writing results so that they appear whole or not at all: each goes to a hidden file beside its
// place, and only when all are written are they renamed.
#pragma once

#include "driver/job.h"

#define DRAFT_PREFIX ".ssc-"

typedef struct {
    const char *path;
    Bytes contents;
    bool is_executable;
} Output;

typedef LIST(Output) OutputList;

// Returns the path that could not be written, with the reason in errno, or NULL.
const char *write_whole(Arena *arena, OutputList outputs);

// The same for what a user asked for, and its depfile. Never replaces an input, or a file of
// another kind.
bool write_results(Job *job, OutputList outputs);
