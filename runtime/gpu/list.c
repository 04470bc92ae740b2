#include "gpu/list.h"

#include "core/types.h"
#include "device/buffer.h"
#include "gpu/gpu.h"

#include <string.h>

typedef uint32_t Four __attribute__((vector_size(16), aligned(4)));

// All that decides a kind's indices.
typedef struct {
    uint64_t serial, version;
    int32_t first, count, primitive, stride;
} Mark;

int32_t ssc_corners_listed(const SscDraw *draw) {
    int32_t count = draw->count;
    switch (draw->how & SSC_HOW_PRIMITIVE) {
    case SSC_TRIANGLES: return count - count % 3;
    case SSC_LINES: return count - count % 2;
    case SSC_LINE_STRIP: return 2 * (count - 1);
    case SSC_LINE_LOOP: return count < 2 ? 0 : 2 * count;
    case SSC_POINTS: return count;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

// OpenGL 3.3, 2.6.1 and 2.18: each triangle keeps its winding, and its last vertex stays last.
static int32_t place_of_corner(const SscDraw *draw, int32_t corner) {
    int32_t triangle = corner / 3, part = corner % 3;
    switch (draw->how & SSC_HOW_PRIMITIVE) {
    case SSC_TRIANGLE_STRIP: return triangle + (part < 2 ? part ^ (triangle & 1) : part);
    case SSC_TRIANGLE_FAN: return part ? triangle + part : 0;
    case SSC_LINE_STRIP:
    case SSC_LINE_LOOP: return (corner + 1) / 2 % draw->count;
    default: return corner;
    }
}

static Mark mark_of(const SscMixedKind *kind) {
    const SscDraw *draw = &kind->draw;
    const SscStore *store = draw->indices ? &draw->indices->gpu->stores[SSC_AS_INDICES] : NULL;
    return (Mark){
        store ? store->serial : 0,     store ? store->version : 0, draw->first, draw->count,
        draw->how & SSC_HOW_PRIMITIVE, kind->shared.stride};
}

// A signature is the count of kinds, their marks, and the sequence.
static size_t sequence_place(const SscMix *mix) {
    return sizeof(uint64_t) + sizeof(Mark) * (size_t)mix->kind_count;
}

static bool has_signature(const SscArray *signature, const SscMix *mix) {
    size_t size = sizeof *mix->sequence * (size_t)mix->count;
    if (!signature || (size_t)signature->count != sequence_place(mix) + size) return false;
    const uint64_t *kind_count = signature->items;
    if (*kind_count != (uint64_t)mix->kind_count) return false;
    for (int i = 0; i < mix->kind_count; i++) {
        Mark mark = mark_of(&mix->kinds[i]);
        if (!ssc_same_bits((const Mark *)(kind_count + 1) + i, &mark, sizeof mark)) return false;
    }
    return ssc_same_bits((const char *)signature->items + sequence_place(mix), mix->sequence, size);
}

static void sign(SscArray *signature, const SscMix *mix) {
    size_t size = sizeof *mix->sequence * (size_t)mix->count;
    ssc_array_reserve(signature, (ptrdiff_t)(sequence_place(mix) + size), NULL);
    signature->count = (ptrdiff_t)(sequence_place(mix) + size);
    uint64_t *kind_count = signature->items;
    *kind_count = (uint64_t)mix->kind_count;
    for (int i = 0; i < mix->kind_count; i++)
        ((Mark *)(kind_count + 1))[i] = mark_of(&mix->kinds[i]);
    memcpy((char *)signature->items + sequence_place(mix), mix->sequence, size);
}

// `scratch` has room for the draw's indices, and for a few more on either side.
static void write_pattern(const SscMixedKind *kind, uint32_t *pattern, uint32_t *scratch) {
    const SscDraw *draw = &kind->draw;
    const uint32_t *indices = NULL;
    if (draw->indices) {
        ptrdiff_t words = (ptrdiff_t)draw->indices->gpu->words;
        ptrdiff_t to = (draw->first + draw->count + words - 1) / words;
        indices = ssc_pack(draw->indices, draw->first / words, to, scratch);
        indices += draw->first % words;
    }
    for (int32_t corner = 0; corner < kind->corners; corner++) {
        int32_t place = place_of_corner(draw, corner);
        pattern[corner] = indices ? indices[place] : (uint32_t)(draw->first + place);
    }
}

// It goes four at a time, so it may read and write up to three words too many.
static uint32_t *repeat_patterns(const SscMix *mix, uint32_t *const *patterns, uint32_t *to) {
    uint32_t record = 0;
    for (ptrdiff_t i = 0; i < mix->count; i++) {
        const SscMixedKind *kind = &mix->kinds[mix->sequence[i]];
        const uint32_t *pattern = patterns[mix->sequence[i]];
        int32_t corners = kind->corners;
        for (int32_t corner = 0; corner < corners; corner += 4)
            *(Four *)(to + corner) = *(const Four *)(pattern + corner) + record;
        to += corners;
        record += (uint32_t)kind->shared.stride << (SSC_MIX_VERTEX_BITS - 2);
    }
    return to;
}

static void make(SscLists *lists, SscList *list, const SscMix *mix) {
    enum { SLACK = 16 };
    ptrdiff_t words = SLACK + (mix->count + 1) * mix->most_corners;
    for (int i = 0; i < mix->kind_count; i++)
        words += mix->kinds[i].corners;
    if (!lists->scratch) lists->scratch = ssc_array_new(&ssc_type_Int, 0, NULL);
    ssc_array_reserve(lists->scratch, words + SLACK, NULL);
    uint32_t *patterns[SSC_MIX_KINDS];
    uint32_t *indices = lists->scratch->items;
    for (int i = 0; i < mix->kind_count; i++) {
        patterns[i] = indices;
        indices += mix->kinds[i].corners;
        write_pattern(&mix->kinds[i], patterns[i], indices);
    }
    list->count = (int32_t)(repeat_patterns(mix, patterns, indices) - indices);
    ssc_gl_buffer_replace(list->buffer, indices, (size_t)list->count, SSC_WRITTEN_OFTEN);
}

const SscList *ssc_list_for(SscGpu *gpu, const SscMix *mix) {
    SscLists *lists = &gpu->lists;
    SscList *list = &lists->items[lists->next++ % SSC_LISTS];
    list->used_frame = ssc->frame;
    if (has_signature(list->signature, mix)) return list;
    for (int i = 0; i < mix->kind_count; i++) {
        const SscArray *indices = mix->kinds[i].draw.indices;
        if (indices && !ssc_array_is_current(indices, SSC_AS_INDICES)) return NULL;
    }
    if (!list->buffer) {
        list->signature = ssc_array_new(&ssc_type_UInt8, 0, NULL);
        list->buffer = ssc_gl_create(&gpu->device, SSC_GL_INDICES, gpu);
    }
    make(lists, list, mix);
    sign(list->signature, mix);
    return list;
}

void ssc_lists_rewind(SscLists *lists, int32_t idle_since) {
    lists->next = 0;
    if (!lists->scratch) return;
    for (SscList *list = lists->items; list < lists->items + SSC_LISTS; list++) {
        if (!list->buffer || list->used_frame >= idle_since) continue;
        ssc_gl_delete(&list->buffer);
        list->signature = NULL;
    }
    if (!lists->items[0].buffer) lists->scratch = NULL;
}
