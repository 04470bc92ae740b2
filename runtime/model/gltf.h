// What assimp does not tell of a glTF file, and would read wrongly without a word.
#pragma once

#include "assets/asset.h"

#include <assimp/scene.h>

typedef struct {
    // Why the meshes, or the materials, cannot be read: the file requires an extension for them.
    const char *mesh_problem, *material_problem;
    bool has_skins, has_byte_texcoords, has_short_texcoords;
} GltfFacts;

// All zero for a file of another format, or one that assimp will find damaged.
GltfFacts ssc_gltf_facts(SscAsset file);

// A copy in which no node has a skin. Skins are left out anyway, and assimp crashes on one that
// lacks an optional part.
SscAsset ssc_gltf_without_skins(SscAsset file);

// Whether it came from glTF 2.
bool ssc_is_gltf(const struct aiMaterial *material);
