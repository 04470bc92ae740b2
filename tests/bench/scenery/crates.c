// The picture of ssc/crates.ssc. Each pass tests every box against its view, and draws the rest:
//
//   tuned      with one uniform call for each
//   instanced  as instances, written straight into a mapped buffer
//
// Nothing is sorted, and a node's matrix and box are worked out only when it changes.
#include <stdio.h>
#include <string.h>

#include "window.h"

enum { CHUNK = 4096, VECTORS = 4, SHADOW_SIZE = 2048 };

typedef struct {
    float center[3], half[3];
} Box;

// A depth pass reads only the rows of the matrix.
typedef struct {
    float rows[3][4], color[4];
} Record;

typedef struct {
    GLuint program;
    GLint camera, data;
    int vectors;
    GpuMesh mesh;
    GLuint stream;
} Pass;

static int total, replaced, moving;
static float width, size;
static bool is_instanced, has_shadows, is_resting;
static Box *boxes;
static Record *records;
static Pass lit, depth;
static GLuint shadow_target;
static mat4 sun_camera;

static float chance(int i, int salt) {
    uint32_t mixed = (uint32_t)(i * 8 + salt) * 0x2c1b3c6dU;
    mixed = (mixed ^ mixed >> 15) * 0x297a2d39U;
    return (float)(mixed >> 8) / 16777216;
}

static void make_thing(int at, int i) {
    float x = (chance(i, 3) - 0.5f) * width, z = (chance(i, 4) - 0.5f) * width;
    float c = cosf(6 * chance(i, 5)) * size, s = sinf(6 * chance(i, 5)) * size;
    records[at] = (Record){.rows = {{c, 0, s, x}, {0, size, 0, 0}, {-s, 0, c, z}}};
    for (int part = 0; part < 3; part++)
        records[at].color[part] = chance(i, part) * 0.6f + 0.3f;
    float reach = (fabsf(c) + fabsf(s)) / 2;
    boxes[at] = (Box){{x, 0, z}, {reach, size / 2, reach}};
}

static void change_things(float seconds) {
    static int turn;
    for (int k = 0; k < replaced; k++, turn++)
        make_thing(turn * 97 % total, total + turn);
    float height = size * sinf(seconds);
    for (long k = 0, step = moving ? total / moving : 0; k < moving; k++)
        records[k * step].rows[1][3] = boxes[k * step].center[1] = height;
}

static bool is_outside(vec4 planes[6], const Box *box) {
    for (int i = 0; i < 6; i++) {
        const float *p = planes[i], *c = box->center, *h = box->half;
        float corner = fabsf(p[0]) * h[0] + fabsf(p[1]) * h[1] + fabsf(p[2]) * h[2];
        if (p[0] * c[0] + p[1] * c[1] + p[2] * c[2] + p[3] + corner < 0) return true;
    }
    return false;
}

static void draw_chunk(const Pass *pass, const int *seen, int count) {
    if (!is_instanced) {
        for (int i = 0; i < count; i++) {
            glUniform4fv(pass->data, pass->vectors, records[seen[i]].rows[0]);
            draw_mesh(&pass->mesh);
        }
    } else if (count > 0) {
        Record *stream = map_stream(count * (long)sizeof(Record));
        for (int i = 0; i < count; i++)
            stream[i] = records[seen[i]];
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glDrawElementsInstanced(GL_TRIANGLES, pass->mesh.index_count, GL_UNSIGNED_INT, NULL, count);
    }
}

static void draw_pass(const Pass *pass, mat4 camera) {
    glUseProgram(pass->program);
    glUniformMatrix4fv(pass->camera, 1, GL_FALSE, camera[0]);
    glBindVertexArray(pass->mesh.array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->stream);
    vec4 planes[6];
    glm_frustum_planes(camera, planes);
    int seen[CHUNK], count = 0;
    for (int i = 0; i < total; i++) {
        if (!is_outside(planes, &boxes[i])) seen[count++] = i;
        if (count < CHUNK) continue;
        draw_chunk(pass, seen, count);
        count = 0;
    }
    draw_chunk(pass, seen, count);
}

static void cast_shadows(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_pass(&depth, sun_camera);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, options.width, options.height);
}

static void draw(float seconds) {
    change_things(seconds);
    if (has_shadows) cast_shadows();
    float angle = is_resting ? 0 : seconds;
    glm_lookat((vec3){30 * sinf(angle), 25, 30 * cosf(angle)}, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_mat4_mul(projection, view, view_projection);
    draw_pass(&lit, view_projection);
}

static Pass make_pass(MeshData mesh, int vectors, const char *vertex, const char *fragment) {
    char header[200];
    snprintf(header, sizeof header,
             "%s vec4 data[%d]; uniform mat4 view_projection; in vec3 position, normal;\n"
             "#define ROWS mat3x4(data[0], data[1], data[2])\n",
             is_instanced ? "layout(location = 2) in" : "uniform", vectors);
    GLuint program = build_program(header, vertex, fragment);
    Pass pass = {program,
                 glGetUniformLocation(program, "view_projection"),
                 glGetUniformLocation(program, "data"),
                 vectors,
                 upload_mesh(mesh),
                 0};
    if (!is_instanced) return pass;
    pass.stream = make_buffer(GL_ARRAY_BUFFER, CHUNK * sizeof(Record), NULL, GL_STREAM_DRAW);
    for (int i = 0; i < vectors; i++)
        add_instance_attribute(FIRST_FREE_ATTRIBUTE + i, 4, sizeof(Record), i * (int)sizeof(vec4));
    return pass;
}

static const char depth_vertex[] =
    "void main() { gl_Position = view_projection * vec4(vec4(position, 1.0) * ROWS, 1.0); }\n";

static const char lit_vertex[] =
    "uniform mat4 sun_camera; out vec3 from_sun; flat out vec3 tint; flat out float facing;\n"
    "void main() {\n"
    "    vec3 at = vec4(position, 1.0) * ROWS, up = normalize(vec4(normal, 0.0) * ROWS);\n"
    "    gl_Position = view_projection * vec4(at, 1.0);\n"
    "    from_sun = (sun_camera * vec4(at + 0.03 * up, 1.0)).xyz / 2.0 + 0.5;\n"
    "    facing = max(dot(up, normalize(vec3(1, 8, 2))), 0.0);\n"
    "    tint = data[3].rgb;\n"
    "}\n";

static const char lit_fragment[] =
    "uniform sampler2DShadow shadows; uniform bool has_shadows;\n"
    "in vec3 from_sun; flat in vec3 tint; flat in float facing; out vec4 color;\n"
    "void main() {\n"
    "    bool is_covered = has_shadows && all(lessThan(abs(from_sun - 0.5), vec3(0.5)));\n"
    "    float sun = is_covered ? texture(shadows, from_sun) : 1.0;\n"
    "    vec3 light = (0.96 * tint + 0.02) * (0.3 + 0.7 * facing * sun);\n"
    "    color = vec4(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 1.0);\n"
    "}\n";

static void prepare_shadows(void) {
    GLuint texture = make_texture(1, 1, NULL, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    mat4 lens, place;
    glm_ortho(-20, 20, -20, 20, -160, 40, lens);
    glm_lookat(GLM_VEC3_ZERO, (vec3){-1, -8, -2}, GLM_YUP, place);
    glm_mat4_mul(lens, place, sun_camera);
    glUniformMatrix4fv(glGetUniformLocation(lit.program, "sun_camera"), 1, GL_FALSE, sun_camera[0]);
    glUniform1i(glGetUniformLocation(lit.program, "has_shadows"), has_shadows);
}

static void make_field(void) {
    total = number_argument(1);
    width = argument_is(2, "few") ? 4 * sqrtf((float)total) : 20;
    size = width / sqrtf((float)total) / 3;
    boxes = allocate(total, sizeof *boxes);
    records = allocate(total, sizeof *records);
    for (int i = 0; i < total; i++)
        make_thing(i, i);
    has_shadows = argument_is(3, "shadows");
    is_resting = argument_is(3, "resting");
    replaced = argument_is(3, "replaced") ? 10 : 0;
    moving = argument_is(3, "moving") ? total : argument_is(3, "some") ? 100 : 0;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 5, "crates tuned|instanced COUNT few|all HAPPENING MESH");
    open_window();
    is_instanced = argument_is(0, "instanced");
    make_field();
    MeshData mesh = read_mesh(options.arguments[4]);
    depth = make_pass(mesh, VECTORS - 1, depth_vertex, "void main() {}\n");
    lit = make_pass(mesh, VECTORS, lit_vertex, lit_fragment);
    prepare_shadows();
    glEnable(GL_CULL_FACE);
    glm_perspective(glm_rad(45), (float)options.width / (float)options.height, 0.1f, 80,
                    projection);
    run(draw);
}
