// Meshes as ssc/export_mesh.ssc prints them, so that every side draws the same triangles.
#pragma once

typedef struct {
    int vertex_count, index_count;
    float *positions, *normals;
    unsigned *indices;
} MeshData;

MeshData read_mesh(const char *path);
