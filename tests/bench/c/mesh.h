// Meshes as ssc/export_mesh.ssc prints them, so that every side draws the same triangles.
#pragma once

typedef struct {
    int vertex_count, index_count;
    float *positions, *normals;
    unsigned *indices;
} MeshData;

typedef struct {
    MeshData shape;
    float *texcoords;
} MappedMesh;

MeshData read_mesh(const char *path);
void read_meshes(const char *path, MappedMesh *meshes, int count);
