// Notes the pair bound last, its pieces and their values. Nothing reaches GL until a draw.
//
// A pair's values stay in its own block, which changes only at its next bind. A piece may be joined
// many times, so a composed shader's values are copied, one block after another.
#include "gpu/gpu.h"

#include <string.h>

void ssc_bind(SscShader *shader, void *values) {
    SscGpu *gpu = ssc_gpu();
    SscBound *bound = &gpu->bound;
    if (gpu->pending.opened) ssc_batch_take_count(&gpu->pending);
    ssc->batch.kind = NULL;
    ssc->batch.staged = NULL;
    bound->shader = shader;
    bound->recipe = shader->state;
    bound->values = values;
    bound->size = shader->block_size;
    bound->piece_count = 0;
}

static void *grown(const void *old, size_t old_size, size_t size) {
    void *block = ssc_allocate(size);
    return old_size ? memcpy(block, old, old_size) : block;
}

static void make_room(SscBound *bound, uint32_t size) {
    if (size >= bound->capacity) {
        bound->capacity = 2 * size + 256;
        bound->joined = grown(bound->values, bound->size, bound->capacity);
    } else if (bound->values != bound->joined && bound->size) {
        memcpy(bound->joined, bound->values, bound->size);
    }
    bound->values = bound->joined;
    if (bound->piece_count < bound->piece_capacity) return;
    bound->piece_capacity = 2 * bound->piece_count + 8;
    bound->pieces = grown(bound->pieces, (size_t)bound->piece_count * sizeof(SscPart),
                          (size_t)bound->piece_capacity * sizeof(SscPart));
}

void ssc_join(SscShader *piece, const void *values) {
    SscBound *bound = &ssc_gpu()->bound;
    if (bound->piece_count == SSC_MAX_PIECES)
        ssc_fault(bound->shader->site,
                  "this shader is composed of more than %d pieces; an array and a loop can hold "
                  "any amount of data",
                  SSC_MAX_PIECES);
    uint32_t offset = (bound->size + 7) & ~7U; // blocks hold pointers
    uint32_t size = piece ? piece->block_size : 0;
    make_room(bound, offset + size);
    bound->pieces[bound->piece_count++] = (SscPart){.shader = piece, .offset = offset};
    if (size) memcpy(bound->values + offset, values, size);
    bound->size = offset + size;
}
