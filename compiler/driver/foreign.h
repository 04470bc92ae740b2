// What `extern` declarations bring to a build, and how the C compiler's complaints about them
// become errors at the declaration.
#pragma once

#include "driver/job.h"

typedef struct {
    const char *path;
    Span span;
} ForeignSource;

typedef struct {
    StringList compile_flags, link_flags;
    LIST(ForeignSource) sources;
} ForeignCode;

bool calls_c(const Program *program);

// Finds the files and asks pkg-config for the packages. Reports those that are missing.
bool foreign_find(Job *job, ForeignCode *code);

// Returns false if nothing in the C compiler's or linker's messages is about an extern.
bool foreign_explain(Job *job, const char *messages);
