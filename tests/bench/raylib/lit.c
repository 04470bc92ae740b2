// The grid of lit meshes, with one DrawMesh for each. raylib culls back faces by default.
#include "window.h"

#include <raymath.h>
#include <rlgl.h>

#include "grid.h"
#include "mesh.h"

static Grid grid;
static Mesh mesh;
static Material material;
static bool spinning;

static Matrix model_matrix(const Object *object, float seconds, float sway) {
    float at[3], size = grid.size, c = size, s = 0;
    slide(object, spinning ? 0 : sway, at);
    if (spinning) {
        c = cosf(spin(object, seconds)) * size;
        s = sinf(spin(object, seconds)) * size;
    }
    return (Matrix){c, 0, s, at[0], 0, size, 0, at[1], -s, 0, c, at[2], 0, 0, 0, 1};
}

static void draw(float seconds) {
    float sway = sinf(seconds);
    BeginMode3D((Camera3D){.position = {0, 10, 30}, .up = {0, 1, 0}, .fovy = 45});
    for (int i = 0; i < grid.count; i++)
        DrawMesh(mesh, material, model_matrix(&grid.objects[i], seconds, sway));
    EndMode3D();
}

static Mesh upload_mesh(MeshData data) {
    Mesh result = {.vertexCount = data.vertex_count,
                   .triangleCount = data.index_count / 3,
                   .vertices = data.positions,
                   .normals = data.normals,
                   .indices = allocate(data.index_count, sizeof(short))};
    for (int i = 0; i < data.index_count; i++)
        result.indices[i] = data.indices[i];
    UploadMesh(&result, false);
    return result;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 3, "lit sliding|spinning COUNT MESH");
    open_window();
    rlSetClipPlanes(0.01, 1000);
    spinning = argument_is(0, "spinning");
    grid = make_grid(number_argument(1));
    mesh = upload_mesh(read_mesh(options.arguments[2]));
    material = LoadMaterialDefault();
    material.shader =
        LoadShaderFromMemory("#version 330 core\n"
                             "uniform mat4 mvp, matModel; in vec3 vertexPosition, vertexNormal;\n"
                             "out vec3 world_position, world_normal;\n"
                             "void main() {\n"
                             "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
                             "    world_position = vec3(matModel * vec4(vertexPosition, 1.0));\n"
                             "    world_normal = mat3(matModel) * vertexNormal;\n"
                             "}\n",
                             "#version 330 core\n" LIT_FRAGMENT);
    run(draw);
}
