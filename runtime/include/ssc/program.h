// A compiled program, and the context that it runs in.
#pragma once

#include "ssc/shader.h"

typedef struct {
    const char *name;
    void (*setup)(void);
    const struct SscEmbeddedFile *files; // a library's assets; NULL for those of the executable
    bool literal;                        // built with -O0: each draw goes to GL as it is
    bool never_renders;                  // so that the GL which its passes may try needs no display
} SscProgram;

typedef struct {
    uintptr_t lowest, size;
} SscStack;

enum { SSC_GRAIN = 16, SSC_MOST_GRAINS = 16 };

// The part of the runtime's state that generated code reads and writes in line.
typedef struct {
    SscBatch batch;

    // Counts changes to the variables that shaders' steady inputs are made from. Never 0.
    uint64_t epoch;
    uintptr_t stack_limit;
    SscSite last_call;
    int32_t found_entry;                   // of the latest key that was found in a map
    void *free_cells[SSC_MOST_GRAINS + 1]; // a list for each size, through their first words

    ssc_mat4 projection, view;
    ssc_vec2 screen_size, viewport_size;
    double clock;      // milliseconds
    double frame_time; // seconds
    int32_t frame;
    bool target_is_linear;
} SscContext;

// The context of the program that is running.
extern SscContext *ssc;

// What --notices prints. A shipped program defines it, ahead of the runtime's own.
extern const char *const ssc_notices;

// Reads the options, runs setup and then the frames, and returns the exit status.
int ssc_main(const SscProgram *program, int argc, char **argv);

// Makes `frame`, a `void (void *captures)`, the code of each frame.
void ssc_render(SscClosure frame, SscSite site);

// Call after changing a variable that shaders may have read, such as `view`.
static inline void ssc_steady_changed(void) {
    ssc->epoch++;
    ssc->batch.open = 0;
}
