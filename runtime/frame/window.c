// The frames of a program that is a process of its own. They keep the screen, which the GPU part
// draws, in step with the platform's window. A headless program's are the same, with no window.
#include "platform/window.h"
#include "core/orbit.h"
#include "frame/capture.h"
#include "frame/controls.h"
#include "frame/frame.h"
#include "gpu/gpu.h"
#include "gpu/target.h"
#include "input/input.h"
#include "platform/loop.h"

enum { MAX_WINDOW_SIZE = 16384 };

static ssc_ivec2 screen_size(void) {
    return (ssc_ivec2){(int32_t)ssc->screen_size.x, (int32_t)ssc->screen_size.y};
}

static void resize_screen(ssc_ivec2 size) {
    ssc_screen_resize(size.x < 1 ? 1 : size.x, size.y < 1 ? 1 : size.y);
    ssc_orbit_update();
}

void ssc_set_window_size(int32_t width, int32_t height, SscSite site) {
    if (width < 1 || height < 1 || width > MAX_WINDOW_SIZE || height > MAX_WINDOW_SIZE)
        ssc_fault(site, "a window cannot be %d by %d; it takes 1 to %d each way", width, height,
                  MAX_WINDOW_SIZE);
    if (ssc_runtime()->options.width || ssc_gpu()->host) return;
    ssc_ivec2 size = {width, height};
    if (!ssc_platform_resize_window(size)) resize_screen(size);
}

static void prepare(void) {
    ssc_replay_open();
    ssc_capture_check();
    ssc_gpu_flushed();
    if (!ssc_runtime()->options.headless) ssc_platform_show_window(screen_size());
    ssc_frames()->first_start = ssc_stopwatch();
}

static void take_input(void) {
    ssc_controls_take_events();
    ssc_ivec2 size;
    resize_screen(ssc_platform_window_size(&size) ? size : screen_size());
    ssc_controls_probe_if_asked();
}

static void draw(const SscOptions *options, double elapsed_ms) {
    bool stepped = options->headless || ssc->frame == 0;
    double clock = options->time + (stepped ? ssc->frame * 1000.0 / 60 : elapsed_ms);
    ssc_run_frame(clock, stepped ? SSC_USUAL_FRAME_SECONDS : (clock - ssc->clock) / 1000,
                  take_input);
}

static void present(void) {
    if (ssc_platform_window_is_seen())
        ssc_screen_present();
    else
        ssc_gl_finish();
    ssc_platform_present();
}

static void next_frame(void) {
    SscRuntime *runtime = ssc_runtime();
    if (ssc->frame == 0) prepare();
    double start = ssc_stopwatch();
    draw(&runtime->options, 1000 * (start - ssc_frames()->first_start));
    present();
    ssc_frame_finished(1000 * (ssc_stopwatch() - start));
    ssc_capture_frame();
    if (++ssc->frame == runtime->options.frames) ssc_quit();
    if (runtime->quitting) ssc_capture_finish();
}

void ssc_render(SscClosure frame, SscSite site) {
    (void)site;
    static const SscLoop loop = {ssc_platform_loop, next_frame};
    ssc_runtime()->frame = frame;
    ssc_runtime()->loop = &loop;
}

void ssc_quit(void) {
    ssc_runtime()->quitting = true;
}
