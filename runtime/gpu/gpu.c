// The life of the GPU part: its start, its frames and its end.
#include "gpu/gpu.h"

#include "gpu/joint.h"
#include "gpu/probe.h"
#include "gpu/target.h"

#include <stdlib.h>
#include <string.h>

static void close_gpu(void *state) {
    SscGpu *gpu = state;
    ssc_gpu_forget_shaders();
    ssc_device_stop(&gpu->device);
}

static SscJoining read_joining(void) {
    const char *wish = getenv("SSC_JOIN");
    if (!wish || !*wish) return SSC_JOIN_BY_COST;
    if (strcmp(wish, "always") == 0) return SSC_JOIN_ALWAYS;
    if (strcmp(wish, "never") != 0)
        ssc_fault(NULL, "SSC_JOIN must be always or never, not \"%s\"", wish);
    return SSC_JOIN_NEVER;
}

SscGpu *ssc_gpu_new(void) {
    SscGpu *gpu = ssc_slot(SSC_SLOT_GPU, sizeof *gpu, close_gpu);
    gpu->screen = ssc_screen_new();
    gpu->settings = ssc_default_settings(gpu->screen);
    gpu->settings_version = 1;
    gpu->clear_color.w = 1;
    gpu->joining = read_joining();
    return gpu;
}

SscGpu *ssc_gpu_flushed(void) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->device.started) ssc_device_open(&gpu->device);
    ssc_flush(gpu);
    return gpu;
}

static void return_to_screen(SscGpu *gpu) {
    if (gpu->saved_settings) gpu->saved_settings->count = 0;
    ssc_set_target(gpu->screen);
}

static void release_idle_stores(SscGpu *gpu) {
    enum { IDLE_FRAMES = 256 };
    ssc_pool_release(&gpu->pool, ssc->frame - IDLE_FRAMES);
    ssc_shelves_release(&gpu->shelves, ssc->frame - IDLE_FRAMES);
    ssc_lists_rewind(&gpu->lists, ssc->frame - IDLE_FRAMES);
}

void ssc_gpu_begin_frame(void) {
    SscGpu *gpu = ssc_gpu_flushed();
    return_to_screen(gpu);
    gpu->in_frame = true;
    gpu->clear_due = !gpu->screen->borrowed;
    release_idle_stores(gpu);
    SscStats *stats = &ssc_runtime()->stats;
    stats->draws = stats->gl_draws = 0;
    stats->bytes_uploaded = stats->bytes_read_back = 0;
    ssc_zero_bits(stats->batch_ends, sizeof stats->batch_ends);
}

void ssc_gpu_end_frame(void) {
    SscGpu *gpu = ssc_gpu_flushed();
    ssc_target_prepare(gpu, gpu->screen, NULL);
    gpu->in_frame = false;
    ssc_probe_finish(gpu);
    ssc_screen_save_screenshots(gpu);
    ssc_gl_sweep(&gpu->device);
    ssc_gl_check(&gpu->device, NULL);
}

static void drop_waiting_draws(SscGpu *gpu) {
    ssc_batch_close(gpu);
    if (ssc_mix_is_waiting()) ssc_mix_end(gpu->mix);
    if (gpu->mix) ssc_mix_clear(gpu->mix);
    gpu->pending.count = 0;
    gpu->probe = NULL;
    gpu->marked = NULL;
}

void ssc_gpu_recover(void) {
    SscGpu *gpu = ssc_gpu();
    drop_waiting_draws(gpu);
    gpu->in_frame = false;
    gpu->screenshots = NULL;
    return_to_screen(gpu);
}

void ssc_gpu_forget_shaders(void) {
    SscGpu *gpu = ssc_gpu();
    drop_waiting_draws(gpu);
    gpu->pending.recipe = NULL;
    gpu->bound = (SscBound){0};
    ssc_joints_delete(&gpu->joints);
    ssc_recipes_clear(&gpu->recipes);
}
