// A plain batch: draws that differ only in their values, and go to GL as the instances of one.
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
    MAX_DRAWS = 1 << 20,

    // A steady value that varies keeps the fast path shut, which is worth it only while the value
    // changes about this often.
    CALM_DRAWS = 32,

    // What has varied is expected to vary in the recipe's next batches, for this many frames.
    REMEMBERED_FRAMES = 256,
};

void ssc_batch_recover_bound(SscGpu *gpu) {
    SscPending *pending = &gpu->pending;
    const SscBatch *batch = &ssc->batch;
    const float *bound_last = batch->staged ? batch->cursor : batch->cursor - pending->words;
    ssc_read_record(pending->recipe, pending->varying, bound_last, gpu->bound.values);
    ssc_batch_take_count(pending);
}

static void open_fast_path(SscPending *pending, char *block) {
    pending->opened = true;
    pending->kind = ssc_draw_kind(pending->recipe, pending->varying, block, &pending->draw);
    ssc->batch = (SscBatch){.open = 1,
                            .kind = &pending->kind,
                            .cursor = pending->records + pending->count * pending->words,
                            .room = pending->capacity - pending->count};
}

static bool is_dirty(const SscArray *array) {
    return array && ssc_array_is_dirty(array);
}

static SscEnd compare_resources(const SscUses *uses, const char *before, const char *now) {
    for (int i = 0; i < uses->count; i++) {
        const SscUse *use = &uses->items[i];
        const void *held = ssc_use_pointer(use, now);
        if (held != ssc_use_pointer(use, before))
            return use->input->kind == SSC_INPUT_ARRAY ? SSC_END_WHOLE_ARRAY : SSC_END_UNLIKE;
        if (held && use->input->kind == SSC_INPUT_TEXTURE) held = ((SscTexture *)held)->source;
        if (is_dirty(held)) return SSC_END_WRITE;
    }
    return SSC_GOES_ON;
}

static SscEnd compare_all_but_values(const SscGpu *gpu, const SscDraw *draw) {
    const SscPending *pending = &gpu->pending;
    const SscRecipe *recipe = pending->recipe;
    const SscTarget *target = gpu->settings.target;
    if (!ssc_settings_are_unchanged(gpu)) return SSC_END_SETTING;
    if (recipe != gpu->bound.recipe || !ssc_same_draw(draw, &pending->draw)) return SSC_END_UNLIKE;
    if (is_dirty(draw->indices) || (target->follows_arrays && ssc_target_lags_arrays(target)))
        return SSC_END_WRITE;
    SscEnd end = compare_resources(&recipe->samplers, pending->values, gpu->bound.values);
    return end ? end : compare_resources(&recipe->attributes, pending->values, gpu->bound.values);
}

static ptrdiff_t capacity_for(SscLayout layout) {
    if (layout.words == 0) return MAX_DRAWS;
    return (layout.from_texture ? SSC_BATCH_TEXELS : SSC_BATCH_WORDS) / layout.words;
}

// Works from the last record back, since a wider record overwrites only those after it.
static void widen_records(SscPending *pending, uint64_t varying, int words) {
    for (ptrdiff_t i = pending->count - 1; i >= 0; i--) {
        ssc_read_record(pending->recipe, pending->varying, pending->records + i * pending->words,
                        pending->values);
        ssc_write_record(pending->recipe, varying, pending->records + i * words, pending->values);
    }
    pending->varying = varying;
    pending->words = words;
}

static bool let_vary(SscPending *pending, uint64_t varying) {
    SscLayout layout = ssc_layout(pending->recipe, varying);
    if (!layout.fits || pending->count >= capacity_for(layout)) return false;
    // Generated code may stage one record beyond the last that has room.
    if (!pending->records)
        pending->records = ssc_heap_allocate(sizeof(float[SSC_BATCH_WORDS + SSC_MAX_RECORD_WORDS]),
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

// Once a shader has settled, a batch makes do with a program that is linked. If there is none, and
// one would pay, all that may vary does, so that no other is ever needed.
static SscEnd let_vary_late(SscPending *pending, uint64_t needed, uint64_t expected) {
    SscRecipe *recipe = pending->recipe;
    const SscGlProgram *linked =
        ssc_program_covering(recipe, needed | expected, pending->reading.variant);
    if (!linked) linked = ssc_program_covering(recipe, needed, pending->reading.variant);
    if (linked) return let_vary(pending, linked->varying) ? SSC_GOES_ON : SSC_END_FULL;
    if (!ssc_has_earned_a_link(&recipe->losses, 1)) return SSC_END_UNLIKE;
    return let_vary(pending, needed | recipe->may_vary) || let_vary(pending, needed) ? SSC_GOES_ON
                                                                                     : SSC_END_FULL;
}

static SscEnd make_room(SscPending *pending, uint64_t differences) {
    SscRecipe *recipe = pending->recipe;
    if (pending->count > 1 && !differences)
        return pending->count < pending->capacity ? SSC_GOES_ON : SSC_END_FULL;
    uint64_t needed = pending->varying | differences;
    uint64_t expected = expected_to_vary(recipe);
    recipe->learned |= needed & recipe->may_vary;
    if (ssc_recipe_has_settled(recipe)) return let_vary_late(pending, needed, expected);
    return let_vary(pending, needed | expected) || let_vary(pending, needed) ? SSC_GOES_ON
                                                                             : SSC_END_FULL;
}

static bool is_worth_joining(SscPending *pending, uint64_t differences) {
    const SscRecipe *recipe = pending->recipe;
    if (!(pending->varying & ~recipe->may_vary))
        return !(differences & ~recipe->may_vary) || pending->count <= CALM_DRAWS;
    pending->calm = pending->epoch == ssc->epoch ? pending->calm + 1 : 0;
    pending->epoch = ssc->epoch;
    return pending->calm <= CALM_DRAWS;
}

SSC_SELDOM SscEnd ssc_batch_join(SscPending *pending, const char *values) {
    const SscRecipe *recipe = pending->recipe;
    uint64_t differences;
    if (!ssc_find_differences(recipe, recipe->values.count, pending->varying, pending->values,
                              values, &differences) ||
        !is_worth_joining(pending, differences))
        return SSC_END_STEADY;
    SscEnd end = make_room(pending, differences);
    if (end) return end;
    ssc_write_record(recipe, pending->varying, pending->records + pending->count++ * pending->words,
                     values);
    return SSC_GOES_ON;
}

SscEnd ssc_batch_add(SscGpu *gpu, const SscDraw *draw) {
    SscPending *pending = &gpu->pending;
    SscEnd end = compare_all_but_values(gpu, draw);
    if (end || (end = ssc_batch_join(pending, gpu->bound.values))) return end;
    if (ssc_may_skip_bind(pending->recipe) && !(pending->varying & ~pending->recipe->fast))
        open_fast_path(pending, gpu->bound.values);
    return SSC_GOES_ON;
}

void ssc_batch_start(SscPending *pending, SscRecipe *recipe, char *values, uint32_t size,
                     const SscDraw *draw) {
    if (pending->values_capacity < size) {
        pending->values_capacity = 2 * size;
        pending->values = ssc_allocate(pending->values_capacity);
    }
    if (size) memcpy(pending->values, values, size);
    pending->block = values;
    pending->size = size;
    pending->count = 1;
    pending->recipe = recipe;
    pending->draw = *draw;
    pending->varying = 0;
    pending->words = pending->calm = 0;
}

// A single draw has no record, unless it would need a link for that.
static void spare_a_link(SscPending *pending) {
    const SscRecipe *recipe = pending->recipe;
    if (!recipe->programs || !recipe->programs->varying || !ssc_recipe_has_settled(recipe)) return;
    const SscGlProgram *linked = ssc_program_covering(recipe, 0, pending->reading.variant);
    if (linked && linked->varying) let_vary(pending, linked->varying);
}

void ssc_batch_send(SscGpu *gpu, SscEnd why) {
    ptrdiff_t count = gpu->pending.count;
    if (!count) return;
    if (count == 1) spare_a_link(&gpu->pending);
    gpu->pending.count = 0;
    ssc_runtime()->stats.batch_ends[why]++;
    (gpu->probe ? ssc_probe_batch : ssc_submit)(gpu, &gpu->pending, count);
}
