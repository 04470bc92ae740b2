#include "mesh.h"

#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

static double read_number(FILE *file) {
    char word[64];
    if (fscanf(file, "%63s", word) != 1) die("mesh", "the file ends early");
    return strtod(word, NULL);
}

static float *read_vectors(FILE *file, long count) {
    float *parts = allocate(3 * count, sizeof *parts);
    for (long i = 0; i < 3 * count; i++)
        parts[i] = (float)read_number(file);
    return parts;
}

MeshData read_mesh(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) die("cannot read", path);
    MeshData mesh;
    mesh.vertex_count = (int)read_number(file);
    mesh.index_count = (int)read_number(file);
    mesh.positions = read_vectors(file, mesh.vertex_count);
    mesh.normals = read_vectors(file, mesh.vertex_count);
    mesh.indices = allocate(mesh.index_count, sizeof *mesh.indices);
    for (int i = 0; i < mesh.index_count; i++)
        mesh.indices[i] = (unsigned)read_number(file);
    fclose(file);
    return mesh;
}
