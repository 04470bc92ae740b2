// Vertex array objects. Each is set up once for one set of arrays and formats, so no attribute
// leaks from one draw to the next, and changing mesh costs one call. They are kept by the draw's
// first array and die with it. Shaders that read the same arrays alike share one.
#include "device/buffer.h"
#include "device/draw.h"
#include "gpu/array.h"
#include "gpu/gpu.h"

enum { KEPT_BY_AN_ARRAY = 32 };

// Arrays are known by their serial numbers, which do not keep them alive.
typedef struct SscVertexArray {
    struct SscVertexArray *next;
    SscGlName name;
    SscGlObject *object;
    uint64_t layout, records, indices;
    uint64_t attributes[];
} SscVertexArray;

// An array that is absent or has no storage is left disabled. Only unchosen open code can name it.
static uint64_t serial_of(const SscArray *array, SscRole role) {
    return array ? array->gpu->stores[role].serial : 0;
}

static SscArray *attribute(const SscPending *pending, int i) {
    return ssc_use_pointer(&pending->recipe->attributes.items[i], pending->values);
}

static uint64_t records_key(const SscPending *pending, const SscGlObject *stream) {
    return stream ? (uint64_t)stream->name << 32 | (uint64_t)pending->words : 0;
}

static SscVertexArray **list_for(SscGpu *gpu, const SscPending *pending) {
    const SscArray *keeper = pending->recipe->attributes.count ? attribute(pending, 0) : NULL;
    if (!keeper) keeper = pending->draw.indices;
    return keeper ? &keeper->gpu->vertex_arrays : &gpu->bare_arrays;
}

SSC_INLINE bool serves(const SscVertexArray *candidate, const SscPending *pending,
                       const SscGlObject *stream) {
    if (candidate->layout != pending->recipe->attribute_layout ||
        candidate->records != records_key(pending, stream) ||
        candidate->indices != serial_of(pending->draw.indices, SSC_AS_INDICES))
        return false;
    for (int i = 0; i < pending->recipe->attributes.count; i++)
        if (candidate->attributes[i] != serial_of(attribute(pending, i), SSC_AS_VERTICES))
            return false;
    return true;
}

static void set_up_attribute(const SscUse *use, const SscGpuArray *source) {
    const SscInput *input = use->input;
    for (int column = 0; column < input->columns; column++)
        ssc_gl_read_attribute(
            source->stores[SSC_AS_VERTICES].object,
            (SscGlAttribute){.location = use->number + column,
                             .parts = input->rows,
                             .is_int = input->is_int,
                             .stride = source->words,
                             .first = input->first_word + (size_t)column * input->rows});
}

static void set_up_records(const SscGlObject *stream, int location, int words) {
    for (int word = 0; word < words; word += 4)
        ssc_gl_read_attribute(stream, (SscGlAttribute){.location = location++,
                                                       .parts = words - word < 4 ? words - word : 4,
                                                       .is_int = true,
                                                       .is_per_instance = true,
                                                       .stride = (size_t)words,
                                                       .first = (size_t)word});
}

static SscVertexArray *vertex_array_new(SscDevice *device, const SscPending *pending,
                                        const SscGlObject *stream) {
    const SscRecipe *recipe = pending->recipe;
    SscVertexArray *made =
        ssc_allocate(sizeof *made + (size_t)recipe->attributes.count * sizeof(uint64_t));
    made->object = ssc_gl_create(device, SSC_GL_VERTEX_ARRAY, made);
    made->name = made->object->name;
    made->layout = recipe->attribute_layout;
    made->records = records_key(pending, stream);
    made->indices = serial_of(pending->draw.indices, SSC_AS_INDICES);
    ssc_gl_bind_vertex_array(device, made->name);
    if (pending->draw.indices)
        ssc_gl_read_indices(pending->draw.indices->gpu->stores[SSC_AS_INDICES].object);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscArray *array = attribute(pending, i);
        made->attributes[i] = serial_of(array, SSC_AS_VERTICES);
        if (array && made->attributes[i])
            set_up_attribute(&recipe->attributes.items[i], array->gpu);
    }
    if (stream) set_up_records(stream, recipe->attribute_slots, pending->words);
    return made;
}

// Takes the vertex array that serves a batch out of a list. If none does, makes room for one.
static SscVertexArray *take(SscVertexArray **link, const SscPending *pending,
                            const SscGlObject *stream) {
    for (int place = 1; *link; place++, link = &(*link)->next) {
        SscVertexArray *found = *link;
        bool matches = serves(found, pending, stream);
        if (!matches && place < KEPT_BY_AN_ARRAY) continue;
        *link = found->next;
        if (matches) return found;
        ssc_gl_delete(&found->object);
        break;
    }
    return NULL;
}

SSC_SELDOM static void bring_to_front(SscGpu *gpu, SscVertexArray **list, const SscPending *pending,
                                      const SscGlObject *stream) {
    SscVertexArray *used = take(list, pending, stream);
    if (!used) used = vertex_array_new(&gpu->device, pending, stream);
    used->next = *list;
    *list = used;
}

void ssc_bind_vertex_array(SscGpu *gpu, const SscPending *pending, const SscGlObject *stream) {
    SscVertexArray **list = list_for(gpu, pending);
    if (!*list || !serves(*list, pending, stream)) bring_to_front(gpu, list, pending, stream);
    ssc_gl_bind_vertex_array(&gpu->device, (*list)->name);
}
