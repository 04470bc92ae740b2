// Markers or insects, tuned by hand but drawn one at a time, in the plain order. A draw makes one
// uniform call, and binds only what has changed. A label is one draw.
#include "flat.h"

#include "images.h"
#include "window.h"

typedef struct {
    GLuint id;
    GLint each_draw;
} Program;

static int count, frame;
static Marker *markers;
static Insect *insects;
static GLuint icons[ICONS], sheet, digits;
static Program icon, bar, dot, pointer, label;

// `body` sets `at`, in pixels, and may set `inside`, which `color` reads.
static Program quad_program(const char *body, const char *color) {
    char vertex[1024], fragment[512];
    snprintf(vertex, sizeof vertex,
             "void main() {\n"
             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), at; %s\n"
             "    gl_Position = vec4(at * vec2(2.0, -2.0) / screen + vec2(-1.0, 1.0), 0.0, 1.0);\n"
             "}\n",
             body);
    snprintf(fragment, sizeof fragment,
             "uniform sampler2D image; in vec2 inside; out vec4 color;\n"
             "void main() { color = %s; }\n",
             color);
    GLuint id = build_program("uniform vec2 screen; uniform vec4 each; out vec2 inside;\n", vertex,
                              fragment);
    glUniform2f(glGetUniformLocation(id, "screen"), (float)options.width, (float)options.height);
    return (Program){id, glGetUniformLocation(id, "each")};
}

#define TEXEL "texelFetch(image, ivec2(inside), 0)"

static void draw_quads(Program program, int quads, float x, float y, float third, float fourth) {
    static GLuint used;
    if (program.id != used) glUseProgram(program.id);
    used = program.id;
    glUniform4f(program.each_draw, x, y, third, fourth);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads);
}

static void draw_markers(float seconds) {
    (void)seconds;
    for (const Marker *m = markers; m < markers + count; m++) {
        bind_texture(sheet);
        draw_quads(icon, 1, m->x, m->y, (float)m->kind, 0);
        draw_quads(bar, 1, m->x + 15, m->y + 12, bar_width(m, frame), 3);
        draw_quads(dot, 1, m->x + 12.5f, m->y + 4.5f, 0, 0);
        draw_quads(pointer, 1, m->x + 16, m->y + 1, (float)m->level + 2, 0);
        bind_texture(digits);
        draw_quads(label, 2, m->x, m->y + 8, (float)(m->label[0] - '0'),
                   (float)(m->label[1] - '0'));
    }
    frame++;
}

static void run_markers(const char *folder) {
    markers = make_markers(count);
    sheet = load_texture(image_path(folder, "icons", -1));
    digits = load_texture(image_path(folder, "digits", -1));
    bar = quad_program("at = each.xy + corner * each.zw;", "vec4(48, 224, 80, 255) / 255.0");
    dot = quad_program("inside = corner * 5.0 - 2.5; at = each.xy + inside;",
                       "vec4(vec3(240, 64, 48) / 255.0, length(inside) < 2.5)");
    pointer = quad_program("at = each.xy + corner.x * each.z + vec2(0.0, corner.y - 0.5);",
                           "vec4(96, 160, 255, 255) / 255.0");
    label = quad_program("inside = corner * vec2(8.0, 10.0);"
                         "at = each.xy + inside + vec2(7 * gl_InstanceID, 0);"
                         "inside.x += 8.0 * each[2 + gl_InstanceID];",
                         TEXEL);
    run(draw_markers);
}

static void draw_swarm(float seconds) {
    (void)seconds;
    float wind = (float)(frame++ % 8);
    for (const Insect *insect = insects; insect < insects + count; insect++) {
        bind_texture(icons[insect->kind]);
        draw_quads(icon, 1, insect->x + wind, insect->y, 0, 0);
    }
}

static void run_swarm(const char *folder) {
    insects = make_insects(count);
    for (int i = 0; i < ICONS; i++)
        icons[i] = load_texture(image_path(folder, "icon", i));
    run(draw_swarm);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 3, "flat markers|swarm COUNT IMAGE_FOLDER");
    open_window();
    count = number_argument(1);
    start_instanced_quads(0);
    icon = quad_program("at = each.xy + corner * 8.0; inside = (corner + each.zw) * 8.0;", TEXEL);
    (argument_is(0, "markers") ? run_markers : run_swarm)(options.arguments[2]);
}
