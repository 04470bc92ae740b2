#include "frame/frame.h"

#include "gpu/gpu.h"

// After a stall, such as a dragged window, things must not jump through walls.
static const double LONGEST_STEP_SECONDS = 0.25;
static const double FPS_SECONDS = 0.5;

SscFrames *ssc_frames(void) {
    return ssc_slot(SSC_SLOT_FRAMES, sizeof(SscFrames), NULL);
}

static void set_clock(SscFrames *frames, double clock, double step) {
    ssc->clock = clock;
    ssc->frame_time = ssc_clamp(step, 0, LONGEST_STEP_SECONDS);
    double weight = ssc_min(1, ssc_max(step / FPS_SECONDS, 1.0 / (ssc->frame + 1)));
    frames->average_frame_time += (step - frames->average_frame_time) * weight;
}

double ssc_fps(void) {
    double average = ssc_frames()->average_frame_time;
    return 1 / (average > 0 ? average : SSC_USUAL_FRAME_SECONDS);
}

void ssc_run_frame_code(void) {
    SscClosure frame = ssc_runtime()->frame;
    if (frame.code) ((void (*)(void *))frame.code)(frame.captures);
}

void ssc_run_frame(double clock, double step, void (*take_input)(void)) {
    SscFrames *frames = ssc_frames();
    set_clock(frames, clock, step);
    if (take_input) take_input();
    ssc_gpu_begin_frame();
    (frames->hook ? frames->hook : ssc_run_frame_code)();
    ssc_gpu_end_frame();
}
