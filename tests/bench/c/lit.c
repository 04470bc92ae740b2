// A grid of lit meshes that slide, spin or blend, drawn in three ways:
//
//   literal    the GL calls and shaders that Braid emits: everything is set for each draw
//   tuned      one vertex array, and one uniform call with only what varies for each draw
//   instanced  the same values as instance attributes, written straight into a mapped buffer
//
// A motion fills in a record of a few vectors for each object. The records are made a chunk at a
// time, so that they stay in the cache.
#include <stdio.h>
#include <string.h>

#include "grid.h"
#include "window.h"

enum { CHUNK = 8192, MAX_RECORD = 12 };

typedef struct {
    const char *name;
    int vectors, parts; // the shape of a record, which GLSL calls `data`
    void (*fill)(const Object *objects, int count, float seconds, float *restrict records);
    const char *vertex, *fragment;
} Motion;

static Grid grid;
static GpuMesh mesh;
static const Motion *motion;
static GLuint program;
static GLint data_location;
static float chunk[CHUNK * MAX_RECORD];

static void fill_sliding(const Object *objects, int count, float seconds, float *restrict records) {
    float sway = sinf(seconds);
    for (long i = 0; i < count; i++)
        slide(&objects[i], sway, &records[3 * i]);
}

// The three rows of the model matrix.
static void fill_spinning(const Object *objects, int count, float seconds,
                          float *restrict records) {
    float size = grid.size;
    for (long i = 0; i < count; i++) {
        const float *at = objects[i].position;
        float angle = spin(&objects[i], seconds), c = cosf(angle) * size, s = sinf(angle) * size;
        float rows[] = {c, 0, s, at[0], 0, size, 0, at[1], -s, 0, c, at[2]};
        memcpy(&records[12 * i], rows, sizeof rows);
    }
}

static void fill_blended(const Object *objects, int count, float seconds, float *restrict records) {
    float sway = sinf(seconds);
    for (long i = 0; i < count; i++) {
        slide(&objects[i], sway, &records[6 * i]);
        memcpy(&records[6 * i + 3], objects[i].drift, sizeof objects[i].drift);
    }
}

#define VERTEX(body)                                                                               \
    "uniform mat4 view_projection; uniform float size; in vec3 position, normal;\n"                \
    "out vec3 world_position, world_normal; flat out vec3 tint;\n"                                 \
    "void main() {\n" body "gl_Position = view_projection * vec4(world_position, 1.0); }\n"
#define SLIDE "world_position = position * size + data[0]; world_normal = normal;\n"

static const Motion motions[] = {
    {"sliding", 1, 3, fill_sliding, VERTEX(SLIDE), LIT_FRAGMENT},
    {"spinning", 3, 4, fill_spinning,
     VERTEX("mat3x4 rows = mat3x4(data[0], data[1], data[2]);\n"
            "world_position = vec4(position, 1.0) * rows;\n"
            "world_normal = vec4(normal, 0.0) * rows;\n"),
     LIT_FRAGMENT},
    {"blended", 2, 3, fill_blended, VERTEX(SLIDE "tint = data[1];\n"),
     PHONG "in vec3 world_position, world_normal; flat in vec3 tint; out vec4 color;\n"
           "void main() { color = vec4(phong(world_position, world_normal, tint), 0.5); }\n"},
};

static void (*draw_chunk)(const Object *objects, int count, float seconds);

static void draw(float seconds) {
    for (int first = 0; first < grid.count; first += CHUNK) {
        int count = grid.count - first < CHUNK ? grid.count - first : CHUNK;
        draw_chunk(grid.objects + first, count, seconds);
    }
}

static void use_motion_program(const char *qualifier) {
    char header[100];
    snprintf(header, sizeof header, "%s vec%d data[%d];\n", qualifier, motion->parts,
             motion->vectors);
    program = build_program(header, motion->vertex, motion->fragment);
    glUniform1f(glGetUniformLocation(program, "size"), grid.size);
}

static void draw_tuned(const Object *objects, int count, float seconds) {
    motion->fill(objects, count, seconds, chunk);
    PFNGLUNIFORM4FVPROC set = motion->parts == 3 ? glUniform3fv : glUniform4fv;
    long stride = (long)motion->vectors * motion->parts;
    for (long i = 0; i < count; i++) {
        set(data_location, motion->vectors, &chunk[i * stride]);
        glDrawElements(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, NULL);
    }
}

static void prepare_tuned(void) {
    use_motion_program("uniform");
    data_location = glGetUniformLocation(program, "data");
    draw_chunk = draw_tuned;
}

static void draw_instanced(const Object *objects, int count, float seconds) {
    long size = (long)sizeof(float) * count * motion->vectors * motion->parts;
    motion->fill(objects, count, seconds, map_stream(size));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawElementsInstanced(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, NULL, count);
}

static void prepare_instanced(void) {
    use_motion_program("layout(location = 2) in");
    int vector_size = motion->parts * (int)sizeof(float);
    long most = grid.count < CHUNK ? grid.count : CHUNK;
    make_buffer(GL_ARRAY_BUFFER, most * motion->vectors * vector_size, NULL, GL_STREAM_DRAW);
    for (int i = 0; i < motion->vectors; i++)
        add_instance_attribute(FIRST_FREE_ATTRIBUTE + i, motion->parts,
                               motion->vectors * vector_size, i * vector_size);
    draw_chunk = draw_instanced;
}

static struct { GLint projection, view, model, camera, light; } literal;

static void model_matrix(long i, mat4 model) {
    glm_mat4_identity(model);
    if (motion->fill == fill_spinning) {
        memcpy(model, &chunk[12 * i], 12 * sizeof(float));
        glm_mat4_transpose(model);
    } else {
        glm_translate(model, &chunk[3 * i]);
        glm_scale_uni(model, grid.size);
    }
}

static void bind_attribute(GLuint location, GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static void draw_literal(const Object *objects, int count, float seconds) {
    motion->fill(objects, count, seconds, chunk);
    for (int i = 0; i < count; i++) {
        mat4 model;
        model_matrix(i, model);
        glUseProgram(program);
        glUniformMatrix4fv(literal.projection, 1, GL_FALSE, projection[0]);
        glUniformMatrix4fv(literal.view, 1, GL_FALSE, view[0]);
        glUniformMatrix4fv(literal.model, 1, GL_FALSE, model[0]);
        glUniform3f(literal.camera, 0, 10, 30);
        glUniform3f(literal.light, 20, 30, 25);
        bind_attribute(POSITION, mesh.positions);
        bind_attribute(NORMAL, mesh.normals);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
        draw_mesh(&mesh);
    }
}

static void prepare_literal(void) {
    if (motion->fill == fill_blended) die("literal", "only slides and spins");
    program = build_program(
        "uniform mat4 projection, view, model; in vec3 position, normal;\n",
        "out vec3 own_position, own_normal;\n"
        "void main() {\n"
        "    gl_Position = projection * view * model * vec4(position, 1.0);\n"
        "    own_position = position; own_normal = normal;\n"
        "}\n",
        PHONG "uniform mat4 model; in vec3 own_position, own_normal; out vec4 color;\n"
              "void main() {\n"
              "    vec3 position = vec3(model * vec4(own_position, 1.0));\n"
              "    vec3 normal = vec3(model * vec4(own_normal, 0.0));\n"
              "    color = vec4(phong(position, normal, orange), 1.0);\n"
              "}\n");
    literal.projection = glGetUniformLocation(program, "projection");
    literal.view = glGetUniformLocation(program, "view");
    literal.model = glGetUniformLocation(program, "model");
    literal.camera = glGetUniformLocation(program, "camera");
    literal.light = glGetUniformLocation(program, "light");
    draw_chunk = draw_literal;
}

static const Motion *find_motion(const char *name) {
    for (size_t i = 0; i < sizeof motions / sizeof *motions; i++)
        if (strcmp(motions[i].name, name) == 0) return &motions[i];
    die("no such motion", name);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 4, "lit literal|tuned|instanced sliding|spinning|blended COUNT MESH");
    open_window();
    motion = find_motion(options.arguments[1]);
    grid = make_grid(number_argument(2));
    mesh = upload_mesh(read_mesh(options.arguments[3]));
    if (motion->fill == fill_blended) blend_alpha();

    if (argument_is(0, "literal")) prepare_literal();
    if (argument_is(0, "tuned")) prepare_tuned();
    if (argument_is(0, "instanced")) prepare_instanced();
    if (!draw_chunk) die("no such way", options.arguments[0]);
    run(draw);
}
