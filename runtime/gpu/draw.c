// Where a draw goes when generated code cannot add it to the batch by itself: into the waiting
// batch, plain or mixed, or into a new one.
#include "gpu/gpu.h"
#include "gpu/mix.h"

void ssc_batch_close(SscGpu *gpu) {
    if (gpu->pending.opened) ssc_batch_recover_bound(gpu);
    if (ssc_mix_is_waiting()) ssc_mix_recover_bound(gpu);
}

static void send_waiting(SscGpu *gpu, SscEnd why) {
    if (ssc_mix_is_waiting()) {
        ssc_mix_end(gpu->mix);
        ssc_mix_send(gpu, gpu->mix, why);
        ssc_mix_clear(gpu->mix);
    } else {
        ssc_batch_send(gpu, why);
    }
}

void ssc_flush(SscGpu *gpu) {
    ssc_batch_close(gpu);
    send_waiting(gpu, SSC_END_FLUSH);
}

static SscEnd add_to_waiting(SscGpu *gpu, const SscDraw *draw) {
    if (ssc_mix_is_waiting()) return ssc_mix_add(gpu, draw);
    if (!gpu->pending.count) return SSC_END_FLUSH;
    SscEnd end = ssc_batch_add(gpu, draw);
    return end == SSC_END_UNLIKE ? ssc_mix_add(gpu, draw) : end;
}

static void start(SscGpu *gpu, const SscDraw *draw) {
    SscPending *pending = &gpu->pending;
    const SscBound *bound = &gpu->bound;
    ssc_prepare(gpu, draw, &pending->reading);
    ssc_batch_start(pending, bound->recipe, bound->values, bound->size, draw);
    pending->steady_epoch = bound->shader->epoch;
    if (pending->settings_version != gpu->settings_version) pending->settings = gpu->settings;
    pending->settings_version = gpu->settings_version;
}

void ssc_draw_slowly(SscArray *indices, int32_t first, int32_t count, int32_t how, SscSite site) {
    SscGpu *gpu = ssc_gpu();
    SscDraw draw = {indices, first, count, how, site};
    if (ssc_mix_is_waiting() && ssc_mix_add_bound(&draw)) return;
    ssc_batch_close(gpu);
    if (!gpu->bound.shader)
        ssc_fault(site, "no shader is bound for this draw; put `vertex < … >` before it");
    if (count == 0) {
        ssc_runtime()->stats.draws++;
        return;
    }
    if (!gpu->bound.recipe) gpu->bound.recipe = ssc_recipe_find(gpu);
    SscEnd end = add_to_waiting(gpu, &draw);
    if (!end) return;
    send_waiting(gpu, end);
    start(gpu, &draw);
    bool is_outlined = gpu->settings.wireframe && !gpu->device.can.draws_wireframe &&
                       ssc_outline_batch(gpu, &gpu->pending);
    if (is_outlined || ssc_runtime()->program->literal) send_waiting(gpu, SSC_END_FLUSH);
}
