// For --profile, the GPU's time for a batch or a pass is found by waiting before and after it. That
// needs no timer queries, which OpenGL ES lacks, and which llvmpipe answers for a whole scene.
#pragma once

#include "core/context.h"
#include "device/device.h"

static inline double ssc_wait_for_gpu(SscSite draw, SscSite shader, double since) {
    ssc_gl_finish();
    double now = ssc_stopwatch();
    ssc_runtime()->note_gpu_time(draw, shader, now - since);
    return now;
}

// Gives 0 if nothing is being timed.
static inline double ssc_start_timing(void) {
    const SscRuntime *runtime = ssc_runtime();
    if (!SSC_UNLIKELY(runtime->note_gpu_time) || !ssc_is_timed_on_gpu(runtime->stats.frames))
        return 0;
    return ssc_wait_for_gpu(NULL, NULL, ssc_stopwatch());
}

static inline void ssc_end_timing(double started, SscSite draw, SscSite shader) {
    if (started) ssc_wait_for_gpu(draw, shader, started);
}
