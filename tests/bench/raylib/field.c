// Soldiers or props, with one DrawMesh for each part. raylib culls back faces by default.
#include "field.h"

#include <raylib.h>
#include <rlgl.h>

#include "window.h"

static Field field;
static Mesh meshes[PROP_MESHES];
static Material cloth, steel, paint, skins[SKINS];

static Matrix placed(float x, float y, float z, float cosine, float sine) {
    float size = field.size, c = cosine * size, s = sine * size;
    return (Matrix){c, 0, s, x, 0, size, 0, y, -s, 0, c, z, 0, 0, 0, 1};
}

static void set_color(Material material, float red, float green, float blue) {
    material.maps[MATERIAL_MAP_DIFFUSE].color = (Color){255 * red, 255 * green, 255 * blue, 255};
}

static void draw_soldier(const Thing *soldier, float seconds) {
    float c = cosf(soldier->heading + seconds), s = sinf(soldier->heading + seconds);
    float x = soldier->x, z = soldier->z, reach = 0.3f * field.size;
    set_color(cloth, soldier->color[0], soldier->color[1], soldier->color[2]);
    DrawMesh(meshes[BODY], cloth, placed(x, 0, z, c, s));
    DrawMesh(meshes[SPEAR], steel, placed(x + c * reach, 0, z - s * reach, c, s));
    set_color(paint, 1 - soldier->health, soldier->health, 0);
    DrawMesh(meshes[BAR], paint, placed(x, field.size / 2, z, soldier->health, 0));
}

static void draw_prop(const Thing *prop) {
    for (int level = 0; level < part_count(prop); level++)
        DrawMesh(meshes[(prop->kind + level) % PROP_MESHES], skins[(prop->kind + level) % SKINS],
                 placed(prop->x, level * field.size / 2, prop->z, 1, 0));
}

static bool has_squads;

static void draw(float seconds) {
    BeginMode3D((Camera3D){.position = {0, 10, 30}, .up = {0, 1, 0}, .fovy = 45});
    for (int i = 0; i < field.count; i++) {
        if (has_squads)
            draw_soldier(&field.things[i], seconds);
        else
            draw_prop(&field.things[i]);
    }
    EndMode3D();
}

static Shader lit_shader(const char *fragment) {
    return LoadShaderFromMemory(
        "#version 330 core\n"
        "uniform mat4 mvp, matModel; in vec3 vertexPosition, vertexNormal;\n"
        "in vec2 vertexTexCoord; out vec3 world_position, world_normal; out vec2 uv;\n"
        "void main() {\n"
        "    world_position = vec3(matModel * vec4(vertexPosition, 1.0));\n"
        "    world_normal = mat3(matModel) * vertexNormal; uv = vertexTexCoord;\n"
        "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
        "}\n",
        fragment);
}

#define COLORED(value)                                                                             \
    "#version 330 core\n" SHADE "uniform vec4 colDiffuse; uniform sampler2D texture0;\n"           \
    "in vec2 uv; void main() { color = " value "; }\n"

// Without a texture, DrawMesh binds none.
static Material material_of(Shader shader, Texture texture) {
    Material material = LoadMaterialDefault();
    material.shader = shader;
    material.maps[MATERIAL_MAP_DIFFUSE].texture = texture;
    return material;
}

static void load_materials(const char *folder) {
    cloth = material_of(lit_shader(COLORED("shade(colDiffuse.rgb, 0.0)")), (Texture){0});
    steel = material_of(lit_shader(COLORED("shade(vec3(0.9), 1.0)")), (Texture){0});
    paint = material_of(lit_shader(COLORED("colDiffuse")), (Texture){0});
    Shader textured = lit_shader(COLORED("shade(texture(texture0, uv).rgb, 0.0)"));
    for (int i = 0; i < SKINS; i++) {
        Texture skin = LoadTexture(image_path(folder, "skin", i));
        GenTextureMipmaps(&skin);
        SetTextureFilter(skin, TEXTURE_FILTER_TRILINEAR);
        skins[i] = material_of(textured, skin);
    }
}

int main(int argc, char **argv) {
    read_options(argc, argv, 4, "field squads|props COUNT MESHES IMAGE_FOLDER");
    open_window();
    rlSetClipPlanes(1, 100);
    has_squads = argument_is(0, "squads");
    field = make_field(number_argument(1));
    int mesh_count = has_squads ? SQUAD_MESHES : PROP_MESHES;
    MappedMesh data[PROP_MESHES];
    read_meshes(options.arguments[2], data, mesh_count);
    for (int i = 0; i < mesh_count; i++)
        meshes[i] = upload_mesh(data[i].shape, has_squads ? NULL : data[i].texcoords);
    load_materials(options.arguments[3]);
    run(draw);
}
