// assimp's own step shifts before it turns and scales, where glTF's KHR_texture_transform shifts
// last. So glTF's transforms are applied here, as MTL's are, and the other formats' by assimp.
#include "model/texcoords.h"
#include "model/mtl.h"
#include "ssc/access.h"

#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <math.h>
#include <string.h>

unsigned ssc_texcoord_steps(const struct aiScene *scene) {
    return ssc_is_gltf(scene->mMaterials[0]) ? 0 : aiProcess_TransformUVCoords;
}

static enum aiTextureType first_map(const struct aiMaterial *material) {
    enum aiTextureType type = aiTextureType_NONE;
    for (int map = 0; map < SSC_MAP_COUNT && type == aiTextureType_NONE; map++)
        type = ssc_import_map_type(material, map);
    return type;
}

// glTF's v runs downwards. assimp has turned it round, negated the angle, and moved the offset to
// suit a turn about the texture's middle, all of which is undone first.
static void apply_gltf_transform(SscArray *texcoords, struct aiUVTransform given) {
    float cosine = cosf(given.mRotation), sine = -sinf(given.mRotation);
    struct aiVector2D scale = given.mScaling;
    float right = given.mTranslation.x - scale.x / 2 * (1 + sine - cosine);
    float down = scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - given.mTranslation.y;
    for (ptrdiff_t i = 0; i < texcoords->count; i++) {
        ssc_vec2 *point = &SSC_ITEMS(ssc_vec2, texcoords)[i];
        float u = point->x * scale.x, v = (1 - point->y) * scale.y;
        *point = (ssc_vec2){cosine * u + sine * v + right, 1 - (cosine * v - sine * u + down)};
    }
}

static void apply_mtl_transform(SscArray *texcoords, const MtlTransform *given,
                                const struct aiMaterial *material, enum aiTextureType map) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_NAME, &name) != AI_SUCCESS) return;
    while (given && (given->map != map || strcmp(given->material, name.data) != 0))
        given = given->next;
    for (ptrdiff_t i = 0; given && map != aiTextureType_NONE && i < texcoords->count; i++) {
        ssc_vec2 *point = &SSC_ITEMS(ssc_vec2, texcoords)[i];
        *point = (ssc_vec2){point->x * given->scale.x + given->offset.x,
                            point->y * given->scale.y + given->offset.y};
    }
}

static const struct aiVector3D *set_for(const struct aiMesh *mesh,
                                        const struct aiMaterial *material, enum aiTextureType map) {
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(map, 0), &set, NULL);
    bool exists = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    return mesh->mTextureCoords[exists ? set : 0];
}

// glTF may store u and v as bytes or shorts. assimp copies both into the bits of u, and takes v for
// 0, which it turns round to 1.
static void unpack_whole_numbers(SscArray *texcoords, const GltfFacts *gltf) {
    ssc_vec2 *points = texcoords->items;
    uint32_t bits = 0, all_bits = 0;
    for (ptrdiff_t i = 0; i < texcoords->count; i++) {
        if (points[i].y != 1) return;
        ssc_copy_bits(&bits, &points[i].x, sizeof bits);
        all_bits |= bits;
    }
    int width = gltf->has_byte_texcoords && all_bits <= UINT16_MAX ? 8 : 16;
    if (width == 16 && !gltf->has_short_texcoords) return;
    uint32_t one = (1U << width) - 1;
    for (ptrdiff_t i = 0; i < texcoords->count; i++) {
        ssc_copy_bits(&bits, &points[i].x, sizeof bits);
        points[i] =
            (ssc_vec2){(float)(bits & one) / (float)one, 1 - (float)(bits >> width) / (float)one};
    }
}

SscArray *ssc_copy_texcoords(const Import *import, const struct aiMesh *mesh) {
    const struct aiMaterial *material = import->scene->mMaterials[mesh->mMaterialIndex];
    enum aiTextureType map = first_map(material);
    const struct aiVector3D *given = set_for(mesh, material, map);
    SscArray *texcoords = ssc_array_new(&ssc_type_Vec2, given ? mesh->mNumVertices : 0, NULL);
    for (ptrdiff_t i = 0; given && i < texcoords->count; i++)
        SSC_ITEMS(ssc_vec2, texcoords)[i] = (ssc_vec2){given[i].x, given[i].y};
    unpack_whole_numbers(texcoords, &import->gltf);

    struct aiUVTransform transform;
    unsigned size = sizeof transform / sizeof(float);
    if (ssc_is_gltf(material) && aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(map, 0),
                                                         (float *)&transform, &size) == AI_SUCCESS)
        apply_gltf_transform(texcoords, transform);
    apply_mtl_transform(texcoords, import->mtl_transforms, material, map);
    return texcoords;
}
