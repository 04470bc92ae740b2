// One program on its way through the compiler: what was asked for, and each step's result.
#pragma once

#include "base/diagnostic.h"
#include "ir/ir.h"

typedef struct Compilation Compilation;

typedef struct {
    const char *text; // terminated, and alive as long as the arena; NULL if it cannot be read
    size_t length;
    const char *identity; // the same for every path to one file
    const char *problem;  // why it cannot be read
} FileContents;

typedef enum { SPLIT_NEVER, SPLIT_IF_LARGE, SPLIT_ALWAYS } Splitting;

typedef struct {
    const char *path;           // the program's main file
    const char *library_folder; // holds prelude.ssc and the modules of `import "name"`
    FileContents (*read_file)(void *reader, Arena *arena, const char *path);
    void *reader;

    bool literal;           // -O0: no placement and no batching
    bool live;              // emit a module for `ssc run --watch`, in place of a program
    bool as_library;        // emit C and a header for another program to call
    bool profile;           // note the lines that are running, and report their times
    bool check_only;        // find every error, but emit nothing
    bool index_for_editors; // fill in `Compilation.index`, and carry on past syntax errors
    Splitting split;        // into units that the C compiler takes one at a time

    bool verify; // hold the IR to its rules after each pass; a breach is an error

    // If it is not NULL, it is called after each pass, before the verifier.
    void (*after_pass)(void *observer, Compilation *compilation, const char *pass);
    void *observer;
} CompileOptions;

typedef struct {
    const char *name; // such as "shader1.vert"
    const char *text;
} OutputFile;

struct Compilation {
    Arena *arena;
    CompileOptions options;
    Diagnostics diagnostics;
    LIST(const Source *) sources; // every file that was read

    // Each is NULL until its step has run. Only that step changes what is const here.
    Program *program;
    struct NameIndex *index;
    const struct Analysis *analysis;
    const Placement *placement;
    const struct Lowered *lowered;
    const struct DrawLoops *draw_loops;
    struct Live *live;

    StringList units;        // the program in C: one whole file, unless it was split
    const char *header;      // of a library
    const char *asset_table; // the name under which a library wants its assets, if it has any
    LIST(OutputFile) shaders;
    StringList live_texts; // what a live module keeps out of its C, to change without a C compiler
    StringList needs;      // the optional parts of the runtime that it uses: "gpu", "image", …
};
