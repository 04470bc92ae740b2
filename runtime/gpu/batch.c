// Merges draws that differ only in their values, keeping their order.
//
// A draw starts a batch by keeping a copy of what is bound. The next one joins it if it has the
// same recipe, arrays, textures and settings. Values that differ become part of each draw's record,
// and the records so far are widened to hold them. Once generated code can store all that varies,
// the batch is opened to it, and draws come here again only when something else changes.
#include "core/heap.h"
#include "core/pack.h"
#include "gpu/gpu.h"
#include "gpu/probe.h"
#include "gpu/program.h"
#include "gpu/target.h"

#include <string.h>

enum {
    MAX_RECORD_WORDS = 64 * 16,
    MAX_DRAWS = 1 << 20,

    // A steady value that varies keeps the fast path shut, which is worth it only while the value
    // changes about this often.
    CALM_DRAWS = 32,

    // What has varied is expected to vary in the recipe's next batches, for this many frames.
    REMEMBERED_FRAMES = 256,
};

static const SscUse *lowest(const SscRecipe *recipe, uint64_t mask) {
    return &recipe->values.items[__builtin_ctzll(mask)];
}

static void write_record(const SscPending *pending, float *record, const char *values) {
    for (uint64_t left = pending->varying; left; left &= left - 1) {
        const SscUse *use = lowest(pending->recipe, left);
        ssc_copy_words(record, values + use->offset, use->words);
        record += use->words;
    }
}

static void read_record(const SscRecipe *recipe, uint64_t mask, const float *record, char *values) {
    for (; mask; mask &= mask - 1) {
        const SscUse *use = lowest(recipe, mask);
        ssc_copy_words(values + use->offset, record, use->words);
        record += use->words;
    }
}

void ssc_batch_close(SscGpu *gpu) {
    SscPending *pending = &gpu->pending;
    if (!pending->opened) return;
    const SscBatch *batch = &ssc->batch;
    const float *bound_last = batch->staged ? batch->cursor : batch->cursor - pending->words;
    read_record(pending->recipe, pending->varying, bound_last, gpu->bound.values);
    ssc_batch_take_count(pending);
}

static void send_waiting(SscGpu *gpu) {
    ptrdiff_t count = gpu->pending.count;
    gpu->pending.count = 0;
    if (count) (gpu->probe ? ssc_probe_batch : ssc_submit)(gpu, &gpu->pending, count);
}

void ssc_flush(SscGpu *gpu) {
    ssc_batch_close(gpu);
    send_waiting(gpu);
}

static void open_fast_path(SscPending *pending) {
    pending->opened = true;
    pending->kind = (SscDrawKind){.shader = pending->recipe->shader,
                                  .varying = pending->varying,
                                  .values = ssc_gpu()->bound.values,
                                  .indices = pending->draw.indices,
                                  .first = pending->draw.first,
                                  .key = ssc_draw_key(pending->draw.count, pending->draw.how)};
    ssc->batch = (SscBatch){.open = 1,
                            .kind = &pending->kind,
                            .cursor = pending->records + pending->count * pending->words,
                            .room = pending->capacity - pending->count};
}

static bool is_dirty(const SscArray *array) {
    return array && ssc_array_is_dirty(array);
}

static bool same_resources(const SscUses *uses, const char *before, const char *now) {
    for (int i = 0; i < uses->count; i++) {
        const SscUse *use = &uses->items[i];
        const void *held = ssc_use_pointer(use, now);
        if (held != ssc_use_pointer(use, before)) return false;
        if (held && use->input->kind == SSC_INPUT_TEXTURE) held = ((SscTexture *)held)->source;
        if (is_dirty(held)) return false;
    }
    return true;
}

static bool same_but_for_values(const SscGpu *gpu, const SscDraw *draw) {
    const SscPending *pending = &gpu->pending;
    const SscRecipe *recipe = pending->recipe;
    return recipe == gpu->bound.recipe && draw->indices == pending->draw.indices &&
           draw->count == pending->draw.count && draw->first == pending->draw.first &&
           draw->how == pending->draw.how && !is_dirty(draw->indices) &&
           same_resources(&recipe->samplers, pending->values, gpu->bound.values) &&
           same_resources(&recipe->attributes, pending->values, gpu->bound.values) &&
           ssc_same_words(&gpu->settings, &pending->settings, sizeof gpu->settings / 4) &&
           !(gpu->settings.target->follows_arrays && ssc_target_lags_arrays(gpu->settings.target));
}

// Finds the values that newly differ. Fails if one of them is beyond a mask's reach.
static bool find_differences(const SscPending *pending, const char *values, uint64_t *differences) {
    const SscUses *uses = &pending->recipe->values;
    *differences = 0;
    for (int i = 0; i < uses->count; i++) {
        if (i < 64 && pending->varying >> i & 1) continue;
        const SscUse *use = &uses->items[i];
        if (ssc_same_words(values + use->offset, pending->values + use->offset, use->words))
            continue;
        if (i >= 64) return false;
        *differences |= UINT64_C(1) << i;
    }
    return true;
}

static ptrdiff_t capacity_for(SscLayout layout) {
    if (layout.words == 0) return MAX_DRAWS;
    return (layout.from_texture ? SSC_BATCH_TEXELS : SSC_BATCH_WORDS) / layout.words;
}

// Works from the last record back, since a wider record overwrites only those after it.
static void widen_records(SscPending *pending, uint64_t varying, int words) {
    uint64_t old_varying = pending->varying;
    int old_words = pending->words;
    pending->varying = varying;
    pending->words = words;
    for (ptrdiff_t i = pending->count - 1; i >= 0; i--) {
        read_record(pending->recipe, old_varying, pending->records + i * old_words,
                    pending->values);
        write_record(pending, pending->records + i * words, pending->values);
    }
}

static bool let_vary(SscPending *pending, uint64_t varying) {
    SscLayout layout = ssc_layout(pending->recipe, varying);
    if (!layout.fits || pending->count >= capacity_for(layout)) return false;
    // Generated code may stage one record beyond the last that has room.
    if (!pending->records)
        pending->records = ssc_heap_allocate(sizeof(float[SSC_BATCH_WORDS + MAX_RECORD_WORDS]),
                                             false, pending->draw.site);
    widen_records(pending, varying, layout.words);
    pending->capacity = capacity_for(layout);
    return true;
}

static uint64_t expected_to_vary(SscRecipe *recipe) {
    if (ssc->frame - recipe->learned_frame >= REMEMBERED_FRAMES) {
        recipe->learned = 0;
        recipe->learned_frame = ssc->frame;
    }
    return recipe->learned;
}

static bool make_room(SscPending *pending, uint64_t differences) {
    SscRecipe *recipe = pending->recipe;
    if (pending->count > 1 && !differences) return pending->count < pending->capacity;
    uint64_t needed = pending->varying | differences;
    uint64_t expected = expected_to_vary(recipe);
    recipe->learned |= recipe->part_count > 1 ? needed : needed & recipe->fast;
    return let_vary(pending, needed | expected) || let_vary(pending, needed);
}

static bool is_worth_joining(SscPending *pending, uint64_t differences) {
    const SscRecipe *recipe = pending->recipe;
    if (recipe->part_count > 1) return true;
    if (!(pending->varying & ~recipe->fast))
        return !(differences & ~recipe->fast) || pending->count <= CALM_DRAWS;
    pending->calm = pending->epoch == ssc->epoch ? pending->calm + 1 : 0;
    pending->epoch = ssc->epoch;
    return pending->calm <= CALM_DRAWS;
}

// The fast path skips the refresh, so it stays shut if a steady value has changed since the bind.
static bool may_open(const SscPending *pending) {
    const SscRecipe *recipe = pending->recipe;
    uint64_t epoch = recipe->shader->epoch; // 0 if it has no steady inputs
    return recipe->part_count == 1 && !(pending->varying & ~recipe->fast) &&
           (epoch == ssc->epoch || epoch == 0);
}

SSC_SELDOM static bool join(SscPending *pending, const char *values) {
    uint64_t differences;
    if (!find_differences(pending, values, &differences)) return false;
    if (!is_worth_joining(pending, differences) || !make_room(pending, differences)) return false;
    write_record(pending, pending->records + pending->count++ * pending->words, values);
    if (may_open(pending)) open_fast_path(pending);
    return true;
}

static void start(SscGpu *gpu, const SscDraw *draw) {
    SscPending *pending = &gpu->pending;
    const SscBound *bound = &gpu->bound;
    ssc_prepare(gpu, bound->recipe, draw);
    if (pending->values_capacity < bound->size) {
        pending->values_capacity = 2 * bound->size;
        pending->values = ssc_allocate(pending->values_capacity);
    }
    if (bound->size) memcpy(pending->values, bound->values, bound->size);
    pending->steady_epoch = bound->shader->epoch;
    pending->count = 1;
    pending->recipe = bound->recipe;
    pending->draw = *draw;
    if (pending->settings_version != gpu->settings_version) pending->settings = gpu->settings;
    pending->settings_version = gpu->settings_version;
    pending->varying = 0;
    pending->words = pending->calm = 0;
}

void ssc_draw_slowly(SscArray *indices, int32_t first, int32_t count, int32_t how, SscSite site) {
    SscGpu *gpu = ssc_gpu();
    SscDraw draw = {indices, first, count, how, site};
    if (gpu->pending.opened) ssc_batch_close(gpu);
    if (!gpu->bound.shader)
        ssc_fault(site, "no shader is bound for this draw; put `vertex < … >` before it");
    if (count == 0) {
        ssc_runtime()->stats.draws++;
        return;
    }
    if (!gpu->bound.recipe) gpu->bound.recipe = ssc_recipe_find(gpu);
    if (gpu->pending.count && same_but_for_values(gpu, &draw) &&
        join(&gpu->pending, gpu->bound.values))
        return;
    send_waiting(gpu);
    start(gpu, &draw);
    bool is_outlined = gpu->settings.wireframe && !gpu->device.can.draws_wireframe &&
                       ssc_outline_batch(gpu, &gpu->pending);
    if (is_outlined || ssc_runtime()->program->literal) send_waiting(gpu);
}
