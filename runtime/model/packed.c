// A model as a shipped program holds it. One walk both writes and reads it. The same version of SSC
// does both, and every target is little-endian, so numbers are copied as they are.
#include "core/buffer.h"
#include "model/contents.h"

#include <stddef.h>

typedef struct {
    SscBuffer *out; // NULL when reading
    const unsigned char *in;
} Stream;

static void pass_bytes(Stream *stream, void *bytes, size_t size) {
    if (size == 0) return;
    if (stream->out) {
        ssc_buffer_add(stream->out, bytes, size);
    } else {
        memcpy(bytes, stream->in, size);
        stream->in += size;
    }
}

#define PASS(stream, place) pass_bytes(stream, &(place), sizeof(place))

static int32_t pass_count(Stream *stream, ptrdiff_t count) {
    int32_t narrow = (int32_t)count;
    PASS(stream, narrow);
    return narrow;
}

// What is read stays where it is, with its zero.
static void pass_string(Stream *stream, SscString *text) {
    text->length = pass_count(stream, text->length);
    if (stream->out) {
        pass_bytes(stream, (char *)text->bytes, (size_t)text->length);
        ssc_buffer_add(stream->out, "", 1);
    } else {
        text->bytes = (const char *)stream->in;
        stream->in += text->length + 1;
    }
}

static void pass_length(Stream *stream, SscArray **array, const SscType *type) {
    int32_t count = pass_count(stream, *array ? (*array)->count : 0);
    if (!*array) *array = ssc_array_new(type, count, NULL);
}

static void pass_array(Stream *stream, SscArray **array, const SscType *type) {
    pass_length(stream, array, type);
    pass_bytes(stream, (*array)->items, (size_t)(*array)->count * type->size);
}

static void pass_mesh(Stream *stream, SscModelMesh *mesh) {
    pass_array(stream, &mesh->positions, &ssc_type_Vec3);
    pass_array(stream, &mesh->normals, &ssc_type_Vec3);
    pass_array(stream, &mesh->texcoords, &ssc_type_Vec2);
    pass_array(stream, &mesh->colors, &ssc_type_Vec4);
    pass_array(stream, &mesh->indices, &ssc_type_Int);
    PASS(stream, mesh->corners);
    PASS(stream, mesh->material);
}

static void pass_maps(Stream *stream, SscModelMap **link) {
    for (; pass_count(stream, *link != NULL); link = &(*link)->next) {
        if (!*link) *link = ssc_allocate(sizeof **link);
        PASS(stream, (*link)->use);
        pass_string(stream, &(*link)->path);
        pass_string(stream, &(*link)->inner);
    }
}

// A map goes by its place in the list, whose end stands for none.
static void pass_map_choice(Stream *stream, SscModelMap **choice, SscModelMap *maps) {
    int32_t place = 0;
    for (const SscModelMap *map = maps; map && map != *choice; map = map->next)
        place++;
    PASS(stream, place);
    for (*choice = maps; *choice && place > 0; place--)
        *choice = (*choice)->next;
}

static void pass_material(Stream *stream, SscModelMaterial *material, SscModelMap *maps) {
    pass_bytes(stream, material, offsetof(SscModelMaterial, transparent) + sizeof(bool));
    for (int map = 0; map < SSC_MAP_COUNT; map++)
        pass_map_choice(stream, &material->maps[map], maps);
}

static void pass_counts(Stream *stream, SscModel *model) {
    PASS(stream, model->mesh_count);
    PASS(stream, model->part_count);
    PASS(stream, model->material_count);
    if (stream->out) return;
    model->meshes = ssc_allocate(model->mesh_count * sizeof *model->meshes);
    model->parts = ssc_allocate(model->part_count * sizeof *model->parts);
    model->materials = ssc_allocate(model->material_count * sizeof *model->materials);
}

static void pass_contents(Stream *stream, SscModelContents *contents) {
    SscModel *model = &contents->model;
    pass_string(stream, &contents->problem);
    pass_length(stream, &contents->missing, &ssc_type_String);
    for (ptrdiff_t i = 0; i < contents->missing->count; i++)
        pass_string(stream, (SscString *)contents->missing->items + i);
    pass_maps(stream, &contents->maps);
    pass_counts(stream, model);
    for (int32_t i = 0; i < model->mesh_count; i++)
        pass_mesh(stream, &model->meshes[i]);
    for (int32_t i = 0; i < model->part_count; i++) {
        pass_string(stream, &model->parts[i].name);
        PASS(stream, model->parts[i].transform);
        PASS(stream, model->parts[i].mesh);
    }
    for (int32_t i = 0; i < model->material_count; i++)
        pass_material(stream, &model->materials[i], contents->maps);
}

SscBytes ssc_pack_model(SscModelContents *contents) {
    Stream stream = {ssc_allocate(sizeof(SscBuffer)), NULL};
    ssc_buffer_start(stream.out, NULL);
    pass_contents(&stream, contents);
    return (SscBytes){stream.out->bytes, stream.out->length};
}

SscModelContents *ssc_unpack_model(SscAsset file) {
    SscModelContents *contents = ssc_allocate(sizeof *contents);
    pass_contents(&(Stream){NULL, file.bytes}, contents);
    return contents;
}
