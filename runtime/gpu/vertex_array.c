// Vertex array objects. Each is set up once for one set of arrays and formats, so no attribute
// leaks from one draw to the next, and changing mesh costs one call. They are kept by the draw's
// first array and die with it. Shaders that read the same arrays alike share one.
#include "gpu/array.h"
#include "gpu/gpu.h"

enum { KEPT_BY_AN_ARRAY = 32 };

// Arrays are known by their serial numbers, which do not keep them alive.
typedef struct SscVertexArray {
    struct SscVertexArray *next;
    GLuint name;
    SscGlObject *object;
    uint64_t layout, records, indices;
    uint64_t attributes[];
} SscVertexArray;

// An array that is absent or has no storage is left disabled. Only unchosen open code can name it.
static uint64_t serial_of(const SscArray *array) {
    return array ? array->gpu->serial : 0;
}

static SscArray *attribute(const SscPending *pending, int i) {
    return ssc_use_pointer(&pending->recipe->attributes.items[i], pending->values);
}

static uint64_t records_key(const SscPending *pending, GLuint stream) {
    return stream ? (uint64_t)stream << 32 | (uint64_t)pending->words : 0;
}

static SscVertexArray **list_for(SscGpu *gpu, const SscPending *pending) {
    const SscArray *keeper = pending->recipe->attributes.count ? attribute(pending, 0) : NULL;
    if (!keeper) keeper = pending->draw.indices;
    return keeper ? &keeper->gpu->vertex_arrays : &gpu->bare_arrays;
}

SSC_INLINE bool serves(const SscVertexArray *candidate, const SscPending *pending, GLuint stream) {
    if (candidate->layout != pending->recipe->attribute_layout ||
        candidate->records != records_key(pending, stream) ||
        candidate->indices != serial_of(pending->draw.indices))
        return false;
    for (int i = 0; i < pending->recipe->attributes.count; i++)
        if (candidate->attributes[i] != serial_of(attribute(pending, i))) return false;
    return true;
}

static void point_at(int location, int parts, bool is_int, size_t stride_words, size_t first_word) {
    const void *offset = (const void *)(4 * first_word); // NOLINT(performance-no-int-to-ptr)
    GLsizei stride = (GLsizei)(4 * stride_words);
    glEnableVertexAttribArray((GLuint)location);
    if (is_int)
        glVertexAttribIPointer((GLuint)location, parts, GL_INT, stride, offset);
    else
        glVertexAttribPointer((GLuint)location, parts, GL_FLOAT, GL_FALSE, stride, offset);
}

static void set_up_attribute(SscBindings *bound, const SscUse *use, const SscGpuArray *source) {
    const SscInput *input = use->input;
    ssc_gl_bind_buffer(bound, source->buffer->name);
    for (int column = 0; column < input->columns; column++)
        point_at(use->number + column, input->rows, input->is_int, source->words,
                 input->first_word + (size_t)column * input->rows);
}

static void set_up_records(int location, int words) {
    for (int word = 0; word < words; word += 4, location++) {
        point_at(location, words - word < 4 ? words - word : 4, true, (size_t)words, (size_t)word);
        glVertexAttribDivisor((GLuint)location, 1);
    }
}

static void bind(SscBindings *bound, const SscVertexArray *vertex_array) {
    if (bound->vertex_array != vertex_array->name)
        glBindVertexArray(bound->vertex_array = vertex_array->name);
}

static SscVertexArray *vertex_array_new(SscBindings *bound, const SscPending *pending,
                                        GLuint stream) {
    const SscRecipe *recipe = pending->recipe;
    SscVertexArray *made =
        ssc_allocate(sizeof *made + (size_t)recipe->attributes.count * sizeof(uint64_t));
    made->object = ssc_gl_create(SSC_GL_VERTEX_ARRAY, made);
    made->name = made->object->name;
    made->layout = recipe->attribute_layout;
    made->records = records_key(pending, stream);
    made->indices = serial_of(pending->draw.indices);
    bind(bound, made);
    if (pending->draw.indices)
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pending->draw.indices->gpu->buffer->name);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscArray *array = attribute(pending, i);
        made->attributes[i] = serial_of(array);
        if (array && made->attributes[i])
            set_up_attribute(bound, &recipe->attributes.items[i], array->gpu);
    }
    if (stream) ssc_gl_bind_buffer(bound, stream);
    if (stream) set_up_records(recipe->attribute_slots, pending->words);
    return made;
}

// Takes the vertex array that serves a batch out of a list. If none does, makes room for one.
static SscVertexArray *take(SscVertexArray **link, const SscPending *pending, GLuint stream) {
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
                                      GLuint stream) {
    SscVertexArray *used = take(list, pending, stream);
    if (!used) used = vertex_array_new(&gpu->device.bound, pending, stream);
    used->next = *list;
    *list = used;
}

void ssc_bind_vertex_array(SscGpu *gpu, const SscPending *pending, GLuint stream) {
    SscVertexArray **list = list_for(gpu, pending);
    if (!*list || !serves(*list, pending, stream)) bring_to_front(gpu, list, pending, stream);
    bind(&gpu->device.bound, *list);
}
