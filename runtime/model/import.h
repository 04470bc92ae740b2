// Runs assimp on an asset. Every file that a model refers to is found through here, so the list
// of what was read is exactly what `ssc build` must embed.
#pragma once

#include "model/contents.h"
#include "model/gltf.h"

#include <assimp/scene.h>

typedef struct ImportedFile {
    SscAsset asset;
    struct ImportedFile *next;
} ImportedFile;

typedef struct {
    SscAsset model;
    const struct aiScene *scene; // NULL if it could not be read; free with aiReleaseImport
    const char *problem;         // why not
    ImportedFile *files;         // all that was sought, found or not
    SscAsset missing_materials;  // the first file of them that cannot be read, if `path` is set
    GltfFacts gltf;
    const struct MtlTransform *mtl_transforms; // filled in by ssc_model_geometry
} Import;

Import ssc_import(SscAsset model);

// What a material files one of SSC_…_MAP under, or aiTextureType_NONE.
enum aiTextureType ssc_import_map_type(const struct aiMaterial *material, int map);
// The image that a material names for one of SSC_…_MAP.
bool ssc_import_map_name(const struct aiMaterial *material, int map, struct aiString *name);

// The image of that name inside the model, or NULL if it is a file of its own.
const struct aiTexture *ssc_import_inner_image(const struct aiScene *scene, const char *name);

// Finds a file by the name that the model has for it.
SscAsset ssc_import_reference(Import *import, const char *name);
