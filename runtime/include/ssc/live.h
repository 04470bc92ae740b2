// What a program built for `ssc run --watch` tells its host. Only such programs include it.
//
// A key names one thing in every version of the program. It covers the thing's types, so equal
// keys mean equal layouts.
//
// GLSL, sites, fingerprints and the user's Float literals are not in the C. They are numbered texts
// that travel beside it, so an edit that changes only those needs no C compiler.
#pragma once

#include "ssc/program.h"

// A top-level variable. The host owns its memory, so that it outlasts the code.
typedef struct {
    uint64_t key;
    size_t size;
    void *pointer; // the address of the code's own pointer to it
    bool is_new;   // set by the host: no earlier version has given it a value
} SscLiveVariable;

// A function that is used as a value. Closures hold its address, so it hands its calls on.
typedef struct {
    uint64_t key;
    int fingerprint;
    void (*code)(void);
    void (*successor)(void); // set by the host
    bool was_called;
} SscLiveFunction;

typedef struct {
    SscShader *shader;
    void *block;
    int site, vertex, fragment; // an empty text stands for NULL
} SscLiveShader;

// Each table ends with a zeroed entry.
typedef struct {
    SscProgram program;
    int setup_fingerprint;
    SscLiveVariable *variables;
    SscLiveFunction *functions;
    const SscLiveShader *shaders;

    // Set by the host.
    const char **texts;
    const double *numbers; // each text, read as a double's bits in hexadecimal
    bool keeps_state;      // setup is only to initialize the library's new variables
} SscLiveModule;

extern SscLiveModule ssc_live_module;

static inline bool ssc_live_is_new(uint64_t key) {
    const SscLiveVariable *variable = ssc_live_module.variables;
    while (variable->pointer && variable->key != key)
        variable++;
    return variable->is_new;
}

// Opens `entry`, which is function number `index`, and takes its arguments.
#define SSC_LIVE_HAND_OVER(index, entry, ...)                                                      \
    SscLiveFunction *ssc_self = &ssc_live_module.functions[index];                                 \
    ssc_self->was_called = true;                                                                   \
    if (ssc_self->successor) return ((__typeof__(&entry))ssc_self->successor)(__VA_ARGS__)
