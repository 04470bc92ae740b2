// The grid of lit meshes, with one DrawMesh for each or with DrawMeshInstanced, raylib's fastest
// way. raylib culls back faces by default.
#include "window.h"

#include <raymath.h>
#include <rlgl.h>

#include "grid.h"

static Grid grid;
static Mesh mesh;
static Material material;
static bool spinning;
static Matrix *models; // NULL unless it is instanced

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
    if (models) {
        for (int i = 0; i < grid.count; i++)
            models[i] = model_matrix(&grid.objects[i], seconds, sway);
        DrawMeshInstanced(mesh, material, models, grid.count);
    } else {
        for (int i = 0; i < grid.count; i++)
            DrawMesh(mesh, material, model_matrix(&grid.objects[i], seconds, sway));
    }
    EndMode3D();
}

#define VERTEX_SHADER(declaration, model, position)                                                \
    "#version 330 core\n" declaration                                                              \
    "; uniform mat4 mvp; in vec3 vertexPosition, vertexNormal;\n"                                  \
    "out vec3 world_position, world_normal;\n"                                                     \
    "void main() {\n"                                                                              \
    "    world_position = vec3(" model " * vec4(vertexPosition, 1.0));\n"                          \
    "    gl_Position = mvp * vec4(" position ", 1.0);\n"                                           \
    "    world_normal = mat3(" model ") * vertexNormal;\n"                                         \
    "}\n"

int main(int argc, char **argv) {
    read_options(argc, argv, 4, "lit plain|instanced sliding|spinning COUNT MESH");
    open_window();
    rlSetClipPlanes(0.01, 1000);
    spinning = argument_is(1, "spinning");
    grid = make_grid(number_argument(2));
    if (argument_is(0, "instanced")) models = allocate(grid.count, sizeof *models);
    mesh = upload_mesh(read_mesh(options.arguments[3]), NULL);
    material = LoadMaterialDefault();
    material.shader = LoadShaderFromMemory(
        models ? VERTEX_SHADER("in mat4 instanceTransform", "instanceTransform", "world_position")
               : VERTEX_SHADER("uniform mat4 matModel", "matModel", "vertexPosition"),
        "#version 330 core\n" LIT_FRAGMENT);
    run(draw);
}
