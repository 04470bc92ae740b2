// What a program that is built with --profile keeps up, for another thread to look at now and then:
// the line that each of its running functions is on. Only such programs include it.
#pragma once

#include "ssc/program.h"

typedef struct {
    const char *place; // "file:line"
    const char *text;
    int function;
} SscSourceLine;

typedef struct {
    const char *place, *name;
} SscSourceFunction;

// Calls that are nested deeper share the last slot.
enum { SSC_PROFILED_CALLS = 64 };

typedef struct {
    const SscSourceLine *lines; // the first stands for none
    int line_count;
    const SscSourceFunction *functions;
    int function_count;

    volatile int depth;
    volatile int running[SSC_PROFILED_CALLS];
} SscProfile;

// Call first in setup. The report is written when the program ends.
void ssc_profile_start(SscProfile *profile);

static inline volatile int *ssc_profile_enter(SscProfile *profile) {
    int depth = profile->depth;
    volatile int *line =
        &profile->running[depth < SSC_PROFILED_CALLS ? depth : SSC_PROFILED_CALLS - 1];
    *line = 0;
    profile->depth = depth + 1;
    return line;
}

static inline void ssc_profile_leave(SscProfile *const *profile) {
    (*profile)->depth--;
}

// Opens a function, whose statements then set `*ssc_line`.
#define SSC_PROFILED(profile)                                                                      \
    __attribute__((cleanup(ssc_profile_leave))) SscProfile *const ssc_profiled = &(profile);       \
    __attribute__((unused)) volatile int *const ssc_line = ssc_profile_enter(ssc_profiled)
