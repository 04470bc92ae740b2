// --profile: where the time goes, by the lines and functions of the user's source.
#pragma once

#include "core/context.h"
#include "ssc/profile.h"

// What takes the host's time besides lines. Each follows them in a table.
enum { SSC_IN_COLLECTOR, SSC_OUTSIDE, SSC_NOT_LINES };

typedef struct {
    double own, whole; // in seconds: by itself, and with what it calls
    long last_sample;  // that counted for `whole`
} SscTimes;

typedef struct {
    SscSite site, shader;
    double seconds;
    long count;
} SscGpuTime;

// Of setup and the first frame, or of the later frames.
typedef struct {
    SscTimes *lines, *functions;
    SscArray *on_gpu; // of SscGpuTime
} SscPhase;

typedef struct {
    const SscProfile *profile;
    SscRuntime *runtime;
    SscPhase setup, frames;
    long samples;
    double last_sample_time;
} SscProfiler;

void ssc_profile_report(const SscProfiler *profiler);
