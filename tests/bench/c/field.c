// Soldiers or props, tuned by hand but drawn one at a time, in the plain order. A draw makes one
// uniform call, and binds only what has changed.
#include "field.h"

#include "images.h"
#include "window.h"

typedef struct {
    GLuint id;
    GLint each_draw;
} Program;

static Field field;
static GpuMesh meshes[PROP_MESHES];
static GLuint skins[SKINS];
static Program lit, unlit;

static Program field_program(const char *vertex, const char *fragment) {
    GLuint id = build_program("uniform mat4 view_projection; uniform float size;\n"
                              "in vec3 position, normal; in vec2 texcoord;\n",
                              vertex, fragment);
    glUniform1f(glGetUniformLocation(id, "size"), field.size);
    return (Program){id, glGetUniformLocation(id, "each")};
}

static void draw_piece(int mesh) {
    static int bound = -1;
    if (mesh != bound) glBindVertexArray(meshes[mesh].array);
    bound = mesh;
    draw_mesh(&meshes[mesh]);
}

static void draw_soldier(const Thing *soldier, float seconds) {
    float c = cosf(soldier->heading + seconds), s = sinf(soldier->heading + seconds);
    float x = soldier->x, z = soldier->z, reach = 0.3f * field.size;
    const float *color = soldier->color;
    glUseProgram(lit.id);
    glUniform4fv(lit.each_draw, 2, (float[]){x, z, c, s, color[0], color[1], color[2], 0});
    draw_piece(BODY);
    glUniform4fv(lit.each_draw, 2,
                 (float[]){x + c * reach, z - s * reach, c, s, 0.9f, 0.9f, 0.9f, 1});
    draw_piece(SPEAR);
    glUseProgram(unlit.id);
    glUniform3f(unlit.each_draw, x, z, soldier->health);
    draw_piece(BAR);
}

static void draw_squads(float seconds) {
    for (int i = 0; i < field.count; i++)
        draw_soldier(&field.things[i], seconds);
}

static void run_squads(void) {
    lit = field_program(
        "uniform vec4 each[2]; out vec3 world_position, world_normal; flat out vec4 look;\n"
        "vec3 turned(vec3 v) {\n"
        "    return vec3(dot(v.xz, each[0].zw), v.y, v.z * each[0].z - v.x * each[0].w);\n"
        "}\n"
        "void main() {\n"
        "    world_position = turned(position) * size + vec3(each[0].x, 0.0, each[0].y);\n"
        "    world_normal = turned(normal); look = each[1];\n"
        "    gl_Position = view_projection * vec4(world_position, 1.0);\n"
        "}\n",
        SHADE "flat in vec4 look; void main() { color = shade(look.rgb, look.a); }\n");
    unlit =
        field_program("uniform vec3 each; flat out float health;\n"
                      "void main() {\n"
                      "    vec3 corner = position * vec3(each.z, 1.0, 1.0) + vec3(0.0, 0.5, 0.0);\n"
                      "    gl_Position = view_projection * vec4(vec3(each.x, 0.0, each.y) + corner "
                      "* size, 1.0);\n"
                      "    health = each.z;\n"
                      "}\n",
                      "flat in float health; out vec4 color;\n"
                      "void main() { color = vec4(1.0 - health, health, 0.0, 1.0); }\n");
    run(draw_squads);
}

static void draw_props(float seconds) {
    (void)seconds;
    for (const Thing *prop = field.things; prop < field.things + field.count; prop++)
        for (int level = 0; level < part_count(prop); level++) {
            bind_texture(skins[(prop->kind + level) % SKINS]);
            glUniform3f(lit.each_draw, prop->x, (float)level / 2 * field.size, prop->z);
            draw_piece((prop->kind + level) % PROP_MESHES);
        }
}

static void run_props(void) {
    for (int i = 0; i < SKINS; i++) {
        skins[i] = load_texture(image_path(options.arguments[3], "skin", i));
        repeat_with_mipmaps();
    }
    lit = field_program("uniform vec3 each; out vec3 world_position, world_normal; out vec2 uv;\n"
                        "void main() {\n"
                        "    world_position = position * size + each;\n"
                        "    world_normal = normal; uv = texcoord;\n"
                        "    gl_Position = view_projection * vec4(world_position, 1.0);\n"
                        "}\n",
                        SHADE "uniform sampler2D skin; in vec2 uv;\n"
                              "void main() { color = shade(texture(skin, uv).rgb, 0.0); }\n");
    run(draw_props);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 4, "field squads|props COUNT MESHES IMAGE_FOLDER");
    open_window();
    glm_perspective(glm_rad(45), (float)options.width / (float)options.height, 1, 100, projection);
    glm_mat4_mul(projection, view, view_projection);
    field = make_field(number_argument(1));
    bool has_squads = argument_is(0, "squads");
    int mesh_count = has_squads ? SQUAD_MESHES : PROP_MESHES;
    MappedMesh data[PROP_MESHES];
    read_meshes(options.arguments[2], data, mesh_count);
    for (int i = 0; i < mesh_count; i++) {
        meshes[i] = upload_mesh(data[i].shape);
        if (!has_squads) upload_texcoords(data[i]);
    }
    (has_squads ? run_squads : run_props)();
}
