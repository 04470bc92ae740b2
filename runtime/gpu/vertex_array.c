#include "gpu/vertex_array.h"

#include "device/buffer.h"

enum { KEPT_BY_AN_ARRAY = 32 };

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
    made->records = ssc_records_key(pending, stream);
    made->indices = ssc_store_serial(pending->draw.indices, SSC_AS_INDICES);
    ssc_gl_bind_vertex_array(device, made->name);
    if (pending->draw.indices)
        ssc_gl_read_indices(pending->draw.indices->gpu->stores[SSC_AS_INDICES].object);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscArray *array = ssc_attribute_array(pending, i);
        made->attributes[i] = ssc_store_serial(array, SSC_AS_VERTICES);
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
        bool matches = ssc_vertex_array_serves(found, pending, stream);
        if (!matches && place < KEPT_BY_AN_ARRAY) continue;
        *link = found->next;
        if (matches) return found;
        ssc_gl_delete(&found->object);
        break;
    }
    return NULL;
}

void ssc_vertex_array_find(SscGpu *gpu, SscVertexArray **list, const SscPending *pending,
                           const SscGlObject *stream) {
    SscVertexArray *used = take(list, pending, stream);
    if (!used) used = vertex_array_new(&gpu->device, pending, stream);
    used->next = *list;
    *list = used;
}
