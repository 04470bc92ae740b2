// One trip from a source file to its result, and all that went wrong on the way.
#pragma once

#include "base/table.h"
#include "disk/files.h"
#include "driver/target.h"

enum { EXIT_USAGE = 2 };

// What the command line asks for.
typedef struct {
    const char *path;
    const BuildTarget *target;
    const char *output, *depfile; // or NULL
    bool literal, watch, profile, as_library;
    StringList program_arguments; // starting with `path`, as their argv[0]
    const char *ir_after;         // the pass after which to print the IR, or NULL
} Request;

typedef struct {
    const char *path;
    const char *stamp; // from just before it was read
} InputFile;

typedef LIST(InputFile) InputList;

bool has_input(InputList inputs, const char *path);

typedef struct {
    Arena *arena;
    const Request *request;
    const char *home;
    const BuildTarget *target;
    Compilation *compilation;
    InputList inputs; // every file that the result is made from, or that was looked for
    Table input_paths;
    Text problems; // errors that have no place in the source
    Text warnings;
} Job;

// Runs the compiler. `options` need hold only what the request does not say.
Job *job_start(Arena *arena, const Request *request, CompileOptions options);

void job_add_input(Job *job, const char *path);
bool job_needs(const Job *job, const char *part);

// The same, but every program links `core`, and every other part `gpu`.
bool job_links(const Job *job, const char *part);

// Adds an error that has no place. Returns false, for the caller to return.
bool job_fail(Job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool job_is_sound(const Job *job);
const char *job_errors(const Job *job, bool colour);

// Prints the warnings and errors, and returns the exit status.
int job_finish(const Job *job);
