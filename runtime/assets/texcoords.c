// assimp's own step shifts before it turns and scales, where glTF's KHR_texture_transform shifts
// last. So glTF's transforms are applied here, and the other formats' by assimp.
#include "assets/texcoords.h"
#include "assets/import.h"
#include "ssc/access.h"

#include <assimp/GltfMaterial.h>
#include <assimp/postprocess.h>
#include <math.h>

static bool is_gltf(const struct aiMaterial *material) {
    struct aiString mode;
    return aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == AI_SUCCESS;
}

unsigned ssc_texcoord_steps(const struct aiScene *scene) {
    return is_gltf(scene->mMaterials[0]) ? 0 : aiProcess_TransformUVCoords;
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

static const struct aiVector3D *set_for(const struct aiMesh *mesh,
                                        const struct aiMaterial *material, enum aiTextureType map) {
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(map, 0), &set, NULL);
    bool exists = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    return mesh->mTextureCoords[exists ? set : 0];
}

SscArray *ssc_copy_texcoords(const struct aiMesh *mesh, const struct aiMaterial *material) {
    enum aiTextureType map = first_map(material);
    const struct aiVector3D *given = set_for(mesh, material, map);
    SscArray *texcoords = ssc_array_new(&ssc_type_Vec2, given ? mesh->mNumVertices : 0, NULL);
    for (ptrdiff_t i = 0; given && i < texcoords->count; i++)
        SSC_ITEMS(ssc_vec2, texcoords)[i] = (ssc_vec2){given[i].x, given[i].y};

    struct aiUVTransform transform;
    unsigned size = sizeof transform / sizeof(float);
    if (is_gltf(material) && aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(map, 0),
                                                     (float *)&transform, &size) == AI_SUCCESS)
        apply_gltf_transform(texcoords, transform);
    return texcoords;
}
