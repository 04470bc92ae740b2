// Copies assimp's meshes into arrays, and flattens its tree of nodes into a list of parts.
#include "assets/model.h"
#include "assets/texcoords.h"
#include "ssc/access.h"

#include <assimp/cimport.h>
#include <math.h>

_Static_assert(sizeof(struct aiVector3D) == sizeof(ssc_vec3), "assimp must use 32-bit floats");

Import ssc_import_model(SscString folder, SscString path, SscSite site) {
    SscAsset asset = ssc_asset_open("model", folder, path, site);
    Import import = ssc_import(asset);
    if (!import.scene) ssc_asset_fault("model", &asset, import.problem, site);
    return import;
}

static SscArray *copy_vertices(const SscType *type, const struct aiMesh *mesh, const void *items) {
    return ssc_array_new(type, items ? mesh->mNumVertices : 0, items);
}

// assimp marks what it has no normal for with NaN or zero. One such spoils them all.
static const struct aiVector3D *usable_normals(const struct aiMesh *mesh) {
    for (unsigned i = 0; mesh->mNormals && i < mesh->mNumVertices; i++) {
        struct aiVector3D n = mesh->mNormals[i];
        if (!isnormal(n.x * n.x + n.y * n.y + n.z * n.z)) return NULL;
    }
    return mesh->mNormals;
}

// A mesh without faces is a cloud of points.
static SscArray *copy_indices(const struct aiMesh *mesh, unsigned corners) {
    ptrdiff_t faces = mesh->mFaces ? mesh->mNumFaces : 0, count = 0;
    SscArray *indices =
        ssc_array_new(&ssc_type_Int, faces ? faces * corners : mesh->mNumVertices, NULL);
    int32_t *items = indices->items;
    for (ptrdiff_t i = 0; i < faces; i++)
        for (unsigned j = 0; mesh->mFaces[i].mNumIndices == corners && j < corners; j++)
            items[count++] = (int32_t)mesh->mFaces[i].mIndices[j];
    for (; !faces && count < indices->count; count++)
        items[count] = (int32_t)count;
    indices->count = count;
    return indices;
}

static SscModelMesh copy_mesh(const struct aiScene *scene, const struct aiMesh *mesh) {
    unsigned corners = mesh->mFaces && mesh->mNumFaces ? mesh->mFaces[0].mNumIndices : 1;
    if (corners > 3) corners = 3;
    return (SscModelMesh){
        .positions = copy_vertices(&ssc_type_Vec3, mesh, mesh->mVertices),
        .normals = copy_vertices(&ssc_type_Vec3, mesh, usable_normals(mesh)),
        .texcoords = ssc_copy_texcoords(mesh, scene->mMaterials[mesh->mMaterialIndex]),
        .colors = copy_vertices(&ssc_type_Vec4, mesh, mesh->mColors[0]),
        .indices = copy_indices(mesh, corners),
        .corners = (int32_t)corners,
        .material = (int32_t)mesh->mMaterialIndex,
    };
}

static size_t count_parts(const struct aiNode *node) {
    size_t count = node->mNumMeshes;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_parts(node->mChildren[i]);
    return count;
}

static ssc_mat4 by_columns(struct aiMatrix4x4 m) {
    return (ssc_mat4){{{m.a1, m.b1, m.c1, m.d1},
                       {m.a2, m.b2, m.c2, m.d2},
                       {m.a3, m.b3, m.c3, m.d3},
                       {m.a4, m.b4, m.c4, m.d4}}};
}

static void add_parts(SscModel *model, const struct aiNode *node, struct aiMatrix4x4 transform) {
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < (unsigned)model->mesh_count &&
            model->meshes[node->mMeshes[i]].indices->count > 0)
            model->parts[model->part_count++] =
                (SscModelPart){ssc_string_from_c(node->mName.data), by_columns(transform),
                               (int32_t)node->mMeshes[i]};
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_parts(model, node->mChildren[i], transform);
}

SscModel *ssc_model_geometry(const struct aiScene *scene) {
    SscModel *model = ssc_allocate(sizeof *model);
    model->meshes = ssc_allocate(scene->mNumMeshes * sizeof *model->meshes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        model->meshes[model->mesh_count++] = copy_mesh(scene, scene->mMeshes[i]);
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    model->parts = ssc_allocate(count_parts(scene->mRootNode) * sizeof *model->parts);
    add_parts(model, scene->mRootNode, identity);
    return model;
}

SscModel *ssc_load_geometry(SscString folder, SscString path, SscSite site) {
    Import import = ssc_import_model(folder, path, site);
    SscModel *model = ssc_model_geometry(import.scene);
    aiReleaseImport(import.scene);
    return model;
}
