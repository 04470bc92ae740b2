// Gives assimp a file system made of assets, and finds the images that materials name.
#include "model/import.h"
#include "core/heap.h"
#include "core/text.h"
#include "model/complete.h"
#include "model/obj.h"
#include "model/texcoords.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Normals are left to the library, which computes them alike for every mesh.
static const unsigned STEPS = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenUVCoords;

// Only assimp points to a stream, so it is uncollectable, and keeps its bytes alive.
typedef struct {
    struct aiFile file; // first, so that assimp's pointer is to the whole
    const unsigned char *bytes;
    size_t size, at;
} Stream;

static size_t stream_read(struct aiFile *file, char *to, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    if (size == 0) return 0;
    size_t available = (stream->size - stream->at) / size;
    if (count > available) count = available;
    memcpy(to, stream->bytes + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->at;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->size;
}

// A backward offset arrives wrapped around, and the sum wraps back.
static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    size_t from = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? stream->at : stream->size;
    if (from + offset > stream->size) return aiReturn_FAILURE;
    stream->at = from + offset;
    return aiReturn_SUCCESS;
}

static char *copy_of(const char *text) {
    return strcpy(ssc_allocate(strlen(text) + 1), text); // NOLINT(*insecureAPI.strcpy): it fits
}

// assimp opens a file several times while it tells the format, so each is read only once.
static SscAsset find_exactly(Import *import, const char *path) {
    if (strcmp(path, import->model.path) == 0) return import->model;
    for (const ImportedFile *file = import->files; file; file = file->next)
        if (strcmp(path, file->asset.path) == 0) return file->asset;
    ImportedFile *file = ssc_allocate(sizeof *file);
    *file = (ImportedFile){ssc_asset_find(copy_of(path), import->model.embeddable), import->files};
    import->files = file;
    return file->asset;
}

// Undoes Windows's backslashes, a URI's %20, and blanks at the end of the line that named it.
static const char *as_plain_path(const char *path) {
    char *plain = copy_of(path), *to = plain;
    for (const char *at = path; *at; at++) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *to++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *to++ = (char)(*at == '\\' ? '/' : *at);
        }
    }
    while (to > plain && isspace((unsigned char)to[-1]))
        to--;
    *to = '\0';
    return plain;
}

static const char *model_folder(const Import *import) {
    char *folder = copy_of(import->model.path);
    folder[ssc_file_name(folder) - folder] = '\0';
    return folder;
}

static SscAsset find_beside(Import *import, const char *name) {
    const char *folder = name[0] == '/' ? "" : model_folder(import);
    size_t size = strlen(folder) + strlen(name) + 1;
    char *path = ssc_allocate(size);
    snprintf(path, size, "%s%s", folder, name);
    return find_exactly(import, path);
}

// Exporters often write a path of the artist's own machine, with the file then lying beside the
// model.
SscAsset ssc_import_reference(Import *import, const char *name) {
    SscAsset as_written = find_beside(import, name), found = as_written;
    if (!found.bytes) found = find_beside(import, as_plain_path(name));
    if (!found.bytes) found = find_beside(import, ssc_file_name(as_plain_path(name)));
    return found.bytes ? found : as_written;
}

static SscAsset find_for_assimp(Import *import, const char *path) {
    const char *folder = model_folder(import);
    if (strncmp(path, folder, strlen(folder)) != 0) return find_exactly(import, path);
    return ssc_import_reference(import, path + strlen(folder));
}

static void note_materials(Import *import, SscAsset asset) {
    if (!ssc_has_extension(asset, "mtl")) return;
    if (asset.bytes)
        import->missing_materials = (SscAsset){0};
    else if (!import->missing_materials.path)
        import->missing_materials = asset;
}

// assimp 5.2 crashes on a texture that comes before any `newmtl`, so one is put first.
static SscAsset with_first_material(SscAsset file) {
    static const char first[] = "newmtl " AI_DEFAULT_MATERIAL_NAME "\n";
    unsigned char *bytes = ssc_heap_allocate(sizeof first + file.size, false, NULL);
    memcpy(ssc_put_bytes((char *)bytes, first, strlen(first)), file.bytes, file.size);
    file.bytes = bytes;
    file.size += strlen(first);
    return file;
}

// assimp's readers of text take a byte order mark for part of the first word.
static SscAsset fit_for_assimp(SscAsset file) {
    static const char *const texts[] = {"obj", "mtl", "gltf", "ply", "stl", "off", NULL};
    for (int i = 0; texts[i]; i++)
        if (ssc_has_extension(file, texts[i])) file = ssc_asset_as_utf8(file);
    if (ssc_has_extension(file, "obj")) return ssc_tidy_obj(file);
    return ssc_has_extension(file, "mtl") ? with_first_material(file) : file;
}

static struct aiFile *open_stream(struct aiFileIO *system, const char *path, const char *mode) {
    Import *import = (Import *)system->UserData;
    SscAsset asset = find_for_assimp(import, path);
    note_materials(import, asset);
    if (!asset.bytes || mode[0] != 'r') return NULL;
    if (asset.bytes != import->model.bytes) asset = fit_for_assimp(asset);
    Stream *stream = GC_MALLOC_UNCOLLECTABLE(sizeof *stream);
    if (!stream) return NULL;
    *stream = (Stream){.file = {.ReadProc = stream_read,
                                .TellProc = stream_tell,
                                .FileSizeProc = stream_size,
                                .SeekProc = stream_seek},
                       .bytes = asset.bytes,
                       .size = asset.size};
    return &stream->file;
}

static void close_stream(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    GC_FREE(file);
}

static bool has_sound_indices(const struct aiScene *scene, const struct aiMesh *mesh) {
    if (!mesh || mesh->mMaterialIndex >= scene->mNumMaterials) return false;
    if (mesh->mNumVertices > 0 && !mesh->mVertices) return false;
    for (unsigned i = 0; mesh->mFaces && i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 0) return false;
        for (unsigned j = 0; j < mesh->mFaces[i].mNumIndices; j++)
            if (mesh->mFaces[i].mIndices[j] >= mesh->mNumVertices) return false;
    }
    return true;
}

// assimp's own validation refuses point clouds and empty solids, so indices are checked here. Most
// of its steps crash on such meshes, so a scene that has one is only cut into triangles.
static void finish(Import *import) {
    const struct aiScene *scene = import->scene;
    bool sound = scene->mRootNode, all_have_faces = true, has_polygons = false;
    for (unsigned i = 0; sound && i < scene->mNumMeshes; i++) {
        sound = has_sound_indices(scene, scene->mMeshes[i]);
        all_have_faces &= sound && scene->mMeshes[i]->mNumFaces > 0;
        has_polygons |= sound && scene->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_POLYGON;
    }
    if (!sound || scene->mNumMeshes == 0) {
        import->problem = sound ? "it holds no meshes" : "it refers to vertices that it lacks";
        import->scene = NULL;
        aiReleaseImport(scene);
    } else if (all_have_faces || has_polygons) {
        unsigned steps = STEPS | ssc_texcoord_steps(scene);
        import->scene =
            aiApplyPostProcessing(scene, all_have_faces ? steps : aiProcess_Triangulate);
        import->problem = "its meshes are damaged";
    }
}

Import ssc_import(SscAsset model) {
    model = fit_for_assimp(model);
    Import import = {.model = model, .problem = model.problem, .gltf = ssc_gltf_facts(model)};
    if (!import.problem) import.problem = ssc_missing_part(model);
    if (!import.problem) import.problem = import.gltf.mesh_problem;
    if (import.problem) return import;
    if (import.gltf.material_problem)
        import.missing_materials = (SscAsset){model.path, .problem = import.gltf.material_problem};
    if (import.gltf.has_skins) import.model = ssc_gltf_without_skins(model);
    struct aiFileIO system = {open_stream, close_stream, (aiUserData)&import};
    import.scene = aiImportFileEx(model.path, 0, &system);
    import.problem = aiGetErrorString();
    if (import.scene) finish(&import);
    return import;
}

enum aiTextureType ssc_import_map_type(const struct aiMaterial *material, int map) {
    // In order of preference. assimp 5 files glTF's metal and roughness texture under "unknown".
    static const enum aiTextureType types[SSC_MAP_COUNT][2] = {
        [SSC_COLOR_MAP] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
        [SSC_NORMAL_MAP] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
        [SSC_METAL_ROUGH_MAP] = {aiTextureType_UNKNOWN, aiTextureType_UNKNOWN},
        [SSC_EMISSIVE_MAP] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    };
    for (int i = 0; i < 2; i++)
        if (aiGetMaterialTextureCount(material, types[map][i])) return types[map][i];
    return aiTextureType_NONE;
}

bool ssc_import_map_name(const struct aiMaterial *material, int map, struct aiString *name) {
    enum aiTextureType type = ssc_import_map_type(material, map);
    return type != aiTextureType_NONE &&
           aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), name) == AI_SUCCESS &&
           name->length > 0;
}

// A model names the images inside it as "*0", or by the file name that they once had.
const struct aiTexture *ssc_import_inner_image(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own_name = scene->mTextures[i]->mFilename.data;
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(ssc_file_name(own_name), ssc_file_name(name)) == 0)
            return scene->mTextures[i];
    }
    return NULL;
}
