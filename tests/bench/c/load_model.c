// Loads a model as indexed triangles with normals, and prints how many there are.
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>

#include "frames.h"

int main(int argc, char **argv) {
    read_options(argc, argv, 1, "load_model FILE");
    const struct aiScene *scene =
        aiImportFile(options.arguments[0], aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                               aiProcess_GenSmoothNormals);
    if (!scene) die("assimp", aiGetErrorString());
    unsigned triangles = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        triangles += scene->mMeshes[i]->mNumFaces;
    printf("%u\n", triangles);
}
