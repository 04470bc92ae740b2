// The offsets and scales of an MTL file's textures, which assimp passes over.
#pragma once

#include "model/import.h"

#include <assimp/material.h>

typedef struct MtlTransform {
    const char *material;
    enum aiTextureType map;
    ssc_vec2 offset, scale;
    struct MtlTransform *next;
} MtlTransform;

// Those of all the MTL files that were read. Textures that have neither are not listed.
const MtlTransform *ssc_mtl_transforms(const Import *import);
