// The GPU's side of a library. It is apart, so that a library that draws nothing links no GL.
#include "core/orbit.h"
#include "embed/library.h"
#include "frame/frame.h"
#include "gpu/gpu.h"
#include "gpu/host.h"

static void enter(SscGlLoader load) {
    if (!load) ssc_fault(NULL, "set-up needs a function that finds OpenGL's, not NULL");
    // glad takes its loader by this type, and POSIX gives both kinds of pointer one form.
    ssc_host_enter((SscGlFunction(*)(const char *))(void (*)(void))load);
    ssc_orbit_update();
}

static void frame(void *milliseconds) {
    double clock = *(const double *)milliseconds;
    ssc_run_frame(clock, ssc->frame > 0 ? (clock - ssc->clock) / 1000 : ssc->frame_time, NULL);
    ssc->frame++;
}

const SscLibraryGl ssc_library_gl = {enter, frame, ssc_gpu_end_frame, ssc_host_leave};
