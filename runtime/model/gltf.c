// Reads the JSON of a .gltf or .glb file.
#include "model/gltf.h"
#include "core/bytes.h"
#include "core/heap.h"
#include "os/text.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <ctype.h>
#include <jansson.h>
#include <string.h>

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// A binary file has the JSON first, after its own header and that of the chunk.
static SscBytes json_text(SscAsset file) {
    enum { CHUNK_SIZE = 12, HEADERS = 20 };
    const char *text = (const char *)file.bytes;
    if (file.size <= HEADERS || !starts_with(text, "glTF"))
        return (SscBytes){text, ssc_has_extension(file, "gltf") ? file.size : 0};
    uint32_t size;
    memcpy(&size, text + CHUNK_SIZE, sizeof size);
    return (SscBytes){text + HEADERS, size < file.size - HEADERS ? size : file.size - HEADERS};
}

static json_t *read_json(SscAsset file) {
    SscBytes text = json_text(file);
    return json_loadb(text.bytes, text.size, JSON_DISABLE_EOF_CHECK, NULL);
}

// The finer points of materials are left out, as lights are, and the model is still itself.
static bool is_readable(const char *extension) {
    static const char *const starts[] = {"KHR_draco_", "KHR_texture_transform", "KHR_materials_",
                                         "KHR_lights_", NULL};
    for (int i = 0; starts[i]; i++)
        if (starts_with(extension, starts[i])) return true;
    return false;
}

static void note_extension(GltfFacts *facts, const char *extension) {
    enum { LONGEST = 128 };
    if (!extension || is_readable(extension)) return;
    char *problem = ssc_heap_allocate(LONGEST, false, NULL);
    snprintf(problem, LONGEST, "it needs the extension %s; export it without", extension);
    *(strstr(extension, "mesh") ? &facts->mesh_problem : &facts->material_problem) = problem;
}

static void note_attributes(GltfFacts *facts, json_t *attributes, const json_t *accessors) {
    const char *name = NULL;
    json_t *index = NULL;
    json_object_foreach(attributes, name, index) {
        if (!starts_with(name, "TEXCOORD_")) continue;
        const json_t *accessor = json_array_get(accessors, (size_t)json_integer_value(index));
        json_int_t type = json_integer_value(json_object_get(accessor, "componentType"));
        facts->has_byte_texcoords |= type == UNSIGNED_BYTE;
        facts->has_short_texcoords |= type == UNSIGNED_SHORT;
    }
}

GltfFacts ssc_gltf_facts(SscAsset file) {
    GltfFacts facts = {0};
    json_t *root = read_json(file);
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++)
        note_extension(&facts, json_string_value(json_array_get(required, i)));
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++)
            note_attributes(&facts, json_object_get(json_array_get(primitives, j), "attributes"),
                            json_object_get(root, "accessors"));
    }
    facts.has_skins = json_array_size(json_object_get(root, "skins")) > 0;
    json_decref(root);
    return facts;
}

// Each node's key is misspelt in place, so a binary file keeps its offsets. Only a key is followed
// by a colon, and a quote inside a string has a backslash before it.
SscAsset ssc_gltf_without_skins(SscAsset file) {
    static const char key[] = "\"skin\"";
    SscBytes json = json_text(file);
    char *copy = memcpy(ssc_heap_allocate(file.size, false, NULL), file.bytes, file.size);
    char *at = copy + (json.bytes - (const char *)file.bytes), *end = at + json.size;
    while ((at = ssc_os_find_bytes(at, (size_t)(end - at), key, strlen(key)))) {
        char *name = at + 1;
        at += strlen(key);
        while (at < end && isspace((unsigned char)*at))
            at++;
        if (at < end && *at == ':') *name = '_';
    }
    file.bytes = (const unsigned char *)copy;
    return file;
}

bool ssc_is_gltf(const struct aiMaterial *material) {
    struct aiString mode;
    return aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == AI_SUCCESS;
}
