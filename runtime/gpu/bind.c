// Notes the pair bound last, its pieces and their values. Nothing reaches GL until a draw.
#include "gpu/gpu.h"

#include <string.h>

static void *grown(const void *old, size_t old_size, size_t size) {
    void *block = ssc_allocate(size);
    return old_size ? memcpy(block, old, old_size) : block;
}

SSC_COLD static void make_room(SscBound *bound, uint32_t size) {
    if (size >= bound->capacity) {
        bound->capacity = 2 * size + 256;
        bound->values = grown(bound->values, bound->size, bound->capacity);
    }
    if (bound->part_count == bound->part_capacity) {
        bound->part_capacity = 2 * bound->part_count + 8;
        bound->parts = grown(bound->parts, (size_t)bound->part_count * sizeof(SscPart),
                             (size_t)bound->part_capacity * sizeof(SscPart));
    }
}

static inline void add_part(SscBound *bound, SscShader *shader, const void *values) {
    uint32_t block_size = shader ? shader->block_size : 0;
    uint32_t end = (bound->size + block_size + 7) & ~7U; // blocks hold pointers
    if (end >= bound->capacity || bound->part_count == bound->part_capacity) make_room(bound, end);
    bound->parts[bound->part_count++] = (SscPart){.shader = shader, .offset = bound->size};
    if (block_size) memcpy(bound->values + bound->size, values, block_size);
    bound->size = end;
}

void ssc_bind(SscShader *shader, const void *values) {
    SscGpu *gpu = ssc_gpu();
    SscBound *bound = &gpu->bound;
    if (gpu->pending.opened) ssc_batch_take_count(&gpu->pending);
    bound->part_count = 0;
    bound->size = 0;
    bound->recipe = shader->state;
    add_part(bound, shader, values);
}

void ssc_join(SscShader *piece, const void *values) {
    SscBound *bound = &ssc_gpu()->bound;
    if (bound->part_count > SSC_MAX_PIECES) {
        bound->part_count = 0;
        ssc_fault(bound->parts[0].shader->site,
                  "this shader is composed of more than %d pieces; an array and a loop can "
                  "hold any amount of data",
                  SSC_MAX_PIECES);
    }
    add_part(bound, piece, values);
}
