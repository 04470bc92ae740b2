#include "gpu/pool.h"

#include "core/types.h"
#include "device/texture.h"
#include "gpu/gpu.h"

enum { LEAST_TEXELS = 4 << SSC_MIX_VERTEX_BITS, MOST_TEXELS = 4 << 20 };

// They wait for the others of their batch, to go in one call.
static void add_planes(SscPool *pool, const SscArray *array, size_t texels) {
    size_t words = array->gpu->words, count = (size_t)array->count;
    if (!pool->unsent) pool->unsent = ssc_array_new(&ssc_type_Int4, 0, NULL);
    ptrdiff_t start = pool->unsent->count;
    ssc_array_reserve(pool->unsent, start + 2 * (ptrdiff_t)texels, NULL);
    pool->unsent->count += (ptrdiff_t)texels;
    uint32_t *planes = (uint32_t *)pool->unsent->items + 4 * start;
    const uint32_t *packed = ssc_pack(array, 0, array->count, planes + 4 * texels);
    for (size_t word = 0; word < words; word++) {
        uint32_t *plane = planes + word / 4 * 4 * count + word % 4;
        for (size_t i = 0; i < count; i++)
            plane[4 * i] = packed[i * words + word];
    }
}

static void send_planes(SscPool *pool) {
    enum { TEXELS_KEPT = 1 << 16 };
    SscArray *unsent = pool->unsent;
    if (!unsent || !unsent->count) return;
    ssc_gl_words_write(pool->texture, 4, 4 * (size_t)(pool->used - unsent->count), unsent->items,
                       4 * (size_t)unsent->count);
    if (unsent->count > TEXELS_KEPT) pool->unsent = NULL;
    unsent->count = 0;
}

static SscEnd place(SscPool *pool, const SscArray *array) {
    SscGpuArray *copy = array->gpu;
    uint64_t version = copy->stores[SSC_AS_VERTICES].version;
    if (copy->pooled.store_serial == pool->serial && copy->pooled.version == version)
        return SSC_GOES_ON;
    int32_t texels =
        (int32_t)copy->stores[SSC_AS_VERTICES].count * (int32_t)((copy->words + 3) / 4);
    if (texels > pool->capacity - pool->used) return SSC_END_FULL;
    if (!ssc_array_is_current(array, SSC_AS_VERTICES)) {
        copy->is_written_after_draws = true;
        return SSC_END_WRITE;
    }
    add_planes(pool, array, (size_t)texels);
    copy->pooled = (SscPlace){pool->serial, version, pool->used};
    pool->used += texels;
    return SSC_GOES_ON;
}

// It goes on past a changed array, to find the others.
static SscEnd place_all(SscPool *pool, const SscMix *mix) {
    SscEnd worst = SSC_GOES_ON;
    for (const SscMixedKind *kind = mix->kinds; kind < mix->kinds + mix->kind_count; kind++) {
        const SscUses *attributes = &kind->member->recipe->attributes;
        for (int i = 0; i < attributes->count; i++) {
            SscEnd outcome =
                place(pool, ssc_use_pointer(&attributes->items[i], kind->shared.values));
            if (outcome == SSC_END_FULL) return outcome;
            if (outcome == SSC_END_WRITE) worst = outcome;
        }
    }
    return worst;
}

void ssc_pool_early(SscPool *pool, const SscUses *attributes, const char *values) {
    for (int i = 0; pool->used_frame >= ssc->frame - 1 && pool->texture && i < attributes->count;
         i++) {
        const SscArray *array = ssc_use_pointer(&attributes->items[i], values);
        if (array->gpu->is_written_after_draws) place(pool, array);
    }
}

static bool start_afresh(SscGpu *gpu, SscPool *pool) {
    int32_t most =
        gpu->device.can.word_texels < MOST_TEXELS ? gpu->device.can.word_texels : MOST_TEXELS;
    int32_t capacity = ssc_next_capacity(pool->capacity, pool->made_frame, LEAST_TEXELS, most);
    if (!capacity) return false;
    ssc_gl_delete(&pool->texture);
    *pool = (SscPool){ssc_gl_create(&gpu->device, SSC_GL_WORDS, gpu),
                      ++gpu->serials,
                      0,
                      capacity,
                      ssc->frame,
                      ssc->frame,
                      NULL};
    ssc_gl_words_replace(pool->texture, 4, NULL, 4 * (size_t)capacity);
    ssc_gl_check_memory(&gpu->device, sizeof(uint32_t[4]) * (size_t)capacity, NULL);
    return true;
}

SscEnd ssc_pool_arrays(SscGpu *gpu, const SscMix *mix) {
    SscPool *pool = &gpu->pool;
    pool->used_frame = ssc->frame;
    SscEnd outcome = pool->texture ? place_all(pool, mix) : SSC_END_FULL;
    while (outcome == SSC_END_FULL && start_afresh(gpu, pool))
        outcome = place_all(pool, mix);
    send_planes(pool);
    return outcome;
}

void ssc_pool_release(SscPool *pool, int32_t idle_since) {
    if (!pool->texture || pool->used_frame >= idle_since) return;
    ssc_gl_delete(&pool->texture);
    *pool = (SscPool){0};
}
