// Vertex array objects. Each is set up once for one set of arrays and formats, so no attribute
// leaks from one draw to the next, and changing mesh costs one call. They are kept by the draw's
// first array and die with it. Shaders that read the same arrays alike share one.
#include "gpu/array.h"
#include "gpu/gpu.h"

enum { KEPT_BY_AN_ARRAY = 32 };

typedef struct {
    int length;
    uint64_t words[2 + 2 * SSC_GL_ATTRIBUTES];
} Key;

typedef struct SscVertexArray {
    struct SscVertexArray *next;
    GLuint name;
    SscGlObject *object;
    int key_length;
    uint64_t key[];
} SscVertexArray;

// An array with no storage is left disabled. Only unchosen open code can name it.
static SscGpuArray *source_of(const SscUse *use, const char *values) {
    const SscArray *array = ssc_use_pointer(use, values);
    return array && array->gpu->capacity > 0 ? array->gpu : NULL;
}

// Returns the list that would hold the key's vertex array.
static SscVertexArray **make_key(SscGpu *gpu, const SscPending *pending, GLuint stream, Key *key) {
    const SscUses *attributes = &pending->recipe->attributes;
    SscGpuArray *keeper = pending->draw.indices ? pending->draw.indices->gpu : NULL;
    key->length = 2 + 2 * attributes->count;
    key->words[0] = keeper ? keeper->serial : 0;
    key->words[1] = stream ? (uint64_t)stream << 32 | (uint64_t)pending->words : 0;
    for (int i = attributes->count - 1; i >= 0; i--) {
        const SscInput *input = attributes->items[i].input;
        SscGpuArray *source = source_of(&attributes->items[i], pending->values);
        key->words[2 + 2 * i] = source ? source->serial : 0;
        key->words[3 + 2 * i] =
            (uint64_t)input->first_word << 32 | (uint64_t)input->columns << 8 | input->rows;
        if (source) keeper = source;
    }
    return keeper ? &keeper->vertex_arrays : &gpu->bare_arrays;
}

static bool has_key(const SscVertexArray *vertex_array, const Key *key) {
    if (vertex_array->key_length != key->length) return false;
    for (int i = 0; i < key->length; i++)
        if (vertex_array->key[i] != key->words[i]) return false;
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

static void set_up(SscGpu *gpu, const SscPending *pending, GLuint stream) {
    const SscRecipe *recipe = pending->recipe;
    const SscArray *indices = pending->draw.indices;
    if (indices) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices->gpu->buffer->name);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscGpuArray *source = source_of(&recipe->attributes.items[i], pending->values);
        if (source) set_up_attribute(&gpu->device.bound, &recipe->attributes.items[i], source);
    }
    if (!stream) return;
    ssc_gl_bind_buffer(&gpu->device.bound, stream);
    set_up_records(recipe->attribute_slots, pending->words);
}

static SscVertexArray *vertex_array_new(const Key *key) {
    size_t key_size = (size_t)key->length * sizeof *key->words;
    SscVertexArray *made = ssc_allocate(sizeof *made + key_size);
    made->object = ssc_gl_create(SSC_GL_VERTEX_ARRAY, made);
    made->name = made->object->name;
    made->key_length = key->length;
    ssc_copy_bits(made->key, key->words, key_size);
    return made;
}

// Takes the vertex array with the key out of a list. If none has it, makes room for one.
static SscVertexArray *take(SscVertexArray **link, const Key *key) {
    for (int place = 1; *link; place++, link = &(*link)->next) {
        SscVertexArray *found = *link;
        bool matches = has_key(found, key);
        if (!matches && place < KEPT_BY_AN_ARRAY) continue;
        *link = found->next;
        if (matches) return found;
        ssc_gl_delete(&found->object);
        break;
    }
    return NULL;
}

void ssc_bind_vertex_array(SscGpu *gpu, const SscPending *pending, GLuint stream) {
    Key key;
    SscVertexArray **list = make_key(gpu, pending, stream, &key);
    SscVertexArray *found = take(list, &key);
    SscVertexArray *used = found ? found : vertex_array_new(&key);
    used->next = *list;
    *list = used;
    SscBindings *bound = &gpu->device.bound;
    if (bound->vertex_array != used->name) glBindVertexArray(bound->vertex_array = used->name);
    if (!found) set_up(gpu, pending, stream);
}
