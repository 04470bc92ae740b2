// Copies assimp's meshes into arrays, and flattens its tree of nodes into a list of parts.
#include "model/model.h"
#include "model/mtl.h"
#include "model/texcoords.h"
#include "model/weld.h"
#include "ssc/access.h"

#include <assimp/cimport.h>
#include <math.h>

_Static_assert(sizeof(struct aiVector3D) == sizeof(ssc_vec3), "assimp must use 32-bit floats");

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

// assimp gives glTF's colours of three parts an alpha of 0, where the specification says 1.
static SscArray *copy_colors(const struct aiMesh *mesh) {
    SscArray *colors = copy_vertices(&ssc_type_Vec4, mesh, mesh->mColors[0]);
    ssc_vec4 *items = colors->items;
    for (ptrdiff_t i = 0; i < colors->count; i++)
        if (items[i].w != 0) return colors;
    for (ptrdiff_t i = 0; i < colors->count; i++)
        items[i].w = 1;
    return colors;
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

// glTF and STL are flat where they give no normals. Other formats are taken to be smooth.
static void share_vertices(const Import *import, const struct aiMesh *mesh, SscModelMesh *copy) {
    bool is_faceted = ssc_is_gltf(import->scene->mMaterials[mesh->mMaterialIndex]) ||
                      ssc_has_extension(import->model, "stl");
    if (is_faceted && copy->corners == 3 && copy->normals->count == 0)
        ssc_unweld(copy);
    else if (copy->corners > 1)
        ssc_weld(copy, copy_vertices(&ssc_type_Vec3, mesh, mesh->mBitangents));
}

static SscModelMesh copy_mesh(const Import *import, const struct aiMesh *mesh) {
    unsigned corners = mesh->mFaces && mesh->mNumFaces ? mesh->mFaces[0].mNumIndices : 1;
    if (corners > 3) corners = 3;
    SscModelMesh copy = {
        .positions = copy_vertices(&ssc_type_Vec3, mesh, mesh->mVertices),
        .normals = copy_vertices(&ssc_type_Vec3, mesh, usable_normals(mesh)),
        .texcoords = ssc_copy_texcoords(import, mesh),
        .colors = copy_colors(mesh),
        .indices = copy_indices(mesh, corners),
        .corners = (int32_t)corners,
        .material = (int32_t)mesh->mMaterialIndex,
    };
    share_vertices(import, mesh, &copy);
    return copy;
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

SscModelContents *ssc_model_geometry(Import *import) {
    const struct aiScene *scene = import->scene;
    SscModelContents *contents = ssc_new_model_contents(scene ? "" : import->problem);
    if (!scene) return contents;
    import->mtl_transforms = ssc_mtl_transforms(import);
    SscModel *model = &contents->model;
    model->meshes = ssc_allocate(scene->mNumMeshes * sizeof *model->meshes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        model->meshes[model->mesh_count++] = copy_mesh(import, scene->mMeshes[i]);
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    model->parts = ssc_allocate(count_parts(scene->mRootNode) * sizeof *model->parts);
    add_parts(model, scene->mRootNode, identity);
    return contents;
}

SscModelContents *ssc_import_geometry(SscAsset file) {
    Import import = ssc_import(file);
    SscModelContents *contents = ssc_model_geometry(&import);
    aiReleaseImport(import.scene);
    return contents;
}
