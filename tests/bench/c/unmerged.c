// Draws that cannot merge, tuned by hand: each sets its offset and the one thing that changed.
// The meshes alternate, or the shaders do, or each has the next of many textures, or each shows
// a render target that was drawn to earlier in the frame.
#include "grid.h"
#include "window.h"

enum { TEXTURES = 64, TARGET_SIZE = 64 };

typedef struct {
    GLuint id;
    GLint each_draw; // the one uniform that a draw sets
} Program;

static Grid grid;
static GpuMesh meshes[2];
static Program programs[2];
static GLuint *textures, *framebuffers;

static Program sliding_program(const char *fragment) {
    GLuint id = build_program("uniform mat4 view_projection; uniform vec3 offset;\n",
                              "uniform float size; in vec3 position, normal;\n"
                              "out vec3 world_position, world_normal; out vec2 uv;\n"
                              "void main() {\n"
                              "    world_position = position * size + offset;\n"
                              "    world_normal = normal; uv = position.xy + 0.5;\n"
                              "    gl_Position = view_projection * vec4(world_position, 1.0);\n"
                              "}\n",
                              fragment);
    glUniform1f(glGetUniformLocation(id, "size"), grid.size);
    return (Program){id, glGetUniformLocation(id, "offset")};
}

static Program textured_program(void) {
    return sliding_program("uniform sampler2D image; in vec2 uv; out vec4 color;\n"
                           "void main() { color = texture(image, uv); }\n");
}

static void draw_object(int i, float sway, const Program *program, const GpuMesh *mesh) {
    vec3 offset;
    slide(&grid.objects[i], sway, offset);
    glUniform3fv(program->each_draw, 1, offset);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_meshes(float seconds) {
    float sway = sinf(seconds);
    for (int i = 0; i < grid.count; i++) {
        glBindVertexArray(meshes[i % 2].array);
        draw_object(i, sway, programs, &meshes[i % 2]);
    }
}

static void run_meshes(void) {
    programs[0] = sliding_program(LIT_FRAGMENT);
    run(draw_meshes);
}

static void draw_shaders(float seconds) {
    float sway = sinf(seconds);
    for (int i = 0; i < grid.count; i++) {
        glUseProgram(programs[i % 2].id);
        draw_object(i, sway, &programs[i % 2], meshes);
    }
}

static void run_shaders(void) {
    programs[0] = sliding_program(LIT_FRAGMENT);
    programs[1] = sliding_program("in vec3 world_normal; out vec4 color;\n"
                                  "void main() { color = vec4(abs(world_normal), 1.0); }\n");
    run(draw_shaders);
}

static void draw_textures(float seconds) {
    float sway = sinf(seconds);
    for (int i = 0; i < grid.count; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i % TEXTURES]);
        draw_object(i, sway, programs, meshes);
    }
}

static void run_textures(void) {
    textures = allocate(TEXTURES, sizeof *textures);
    for (int i = 0; i < TEXTURES; i++) {
        unsigned char pixels[16][4];
        for (int texel = 0; texel < 16; texel++) {
            pixels[texel][0] = 4 * i;
            pixels[texel][1] = 16 * texel;
            pixels[texel][2] = 255 - 4 * i;
            pixels[texel][3] = 255;
        }
        textures[i] = make_texture(4, 4, pixels, GL_LINEAR);
    }
    programs[0] = textured_program();
    run(draw_textures);
}

static void draw_targets(float seconds) {
    float sway = sinf(seconds);
    for (int i = 0; i < grid.count; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glViewport(0, 0, TARGET_SIZE, TARGET_SIZE);
        glClear(GL_COLOR_BUFFER_BIT);
        glUseProgram(programs[1].id);
        glUniform3fv(programs[1].each_draw, 1, grid.objects[i].drift);
        draw_mesh(meshes);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, options.width, options.height);
        glUseProgram(programs[0].id);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        draw_object(i, sway, programs, meshes);
    }
}

static void run_targets(void) {
    textures = allocate(grid.count, sizeof *textures);
    framebuffers = allocate(grid.count, sizeof *framebuffers);
    glGenFramebuffers(grid.count, framebuffers);
    for (int i = 0; i < grid.count; i++) {
        textures[i] = make_texture(TARGET_SIZE, TARGET_SIZE, NULL, GL_LINEAR);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, textures[i], 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    programs[0] = textured_program();
    GLuint badge = build_program("in vec3 position;\n",
                                 "void main() { gl_Position = vec4(position * 1.5, 1.0); }\n",
                                 "uniform vec3 tint; out vec4 color;\n"
                                 "void main() { color = vec4(tint, 1.0); }\n");
    programs[1] = (Program){badge, glGetUniformLocation(badge, "tint")};
    run(draw_targets);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 4, "unmerged meshes|shaders|textures|targets COUNT MESH OTHER_MESH");
    open_window();
    grid = make_grid(number_argument(1));
    meshes[1] = upload_mesh(read_mesh(options.arguments[3]));
    meshes[0] = upload_mesh(read_mesh(options.arguments[2]));
    if (argument_is(0, "meshes")) run_meshes();
    if (argument_is(0, "shaders")) run_shaders();
    if (argument_is(0, "textures")) run_textures();
    if (argument_is(0, "targets")) run_targets();
}
