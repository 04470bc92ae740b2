#include "mesh.h"

#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

static double read_number(FILE *file) {
    char word[64];
    if (fscanf(file, "%63s", word) != 1) die("mesh", "the file ends early");
    return strtod(word, NULL);
}

static float *read_vectors(FILE *file, long count, int size) {
    float *parts = allocate(size * count, sizeof *parts);
    for (long i = 0; i < size * count; i++)
        parts[i] = (float)read_number(file);
    return parts;
}

static MappedMesh next_mesh(FILE *file) {
    MeshData mesh;
    mesh.vertex_count = (int)read_number(file);
    mesh.index_count = (int)read_number(file);
    mesh.positions = read_vectors(file, mesh.vertex_count, 3);
    mesh.normals = read_vectors(file, mesh.vertex_count, 3);
    float *texcoords = read_vectors(file, mesh.vertex_count, 2);
    mesh.indices = allocate(mesh.index_count, sizeof *mesh.indices);
    for (int i = 0; i < mesh.index_count; i++)
        mesh.indices[i] = (unsigned)read_number(file);
    return (MappedMesh){mesh, texcoords};
}

void read_meshes(const char *path, MappedMesh *meshes, int count) {
    FILE *file = fopen(path, "r");
    if (!file) die("cannot read", path);
    for (int i = 0; i < count; i++)
        meshes[i] = next_mesh(file);
    fclose(file);
}

MeshData read_mesh(const char *path) {
    MappedMesh mesh;
    read_meshes(path, &mesh, 1);
    return mesh.shape;
}
