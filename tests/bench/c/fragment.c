// Covers the screen with a fragment shader from a file. It gets `uv` from 0 to 1, and may declare
// the uniforms `seconds` and `movers`, which circle as they do in shaders/ripples.ssc.
#include <stdio.h>

#include "window.h"

enum { LONGEST_SHADER = 1 << 16, MOVERS = 6 };

static GLint seconds_at, movers_at;

static const char *read_text(const char *path) {
    static char text[LONGEST_SHADER];
    FILE *file = fopen(path, "r");
    if (!file || !fread(text, 1, sizeof text - 1, file)) die(path, "it cannot be read");
    fclose(file);
    return text;
}

static void draw(float seconds) {
    vec2 movers[MOVERS];
    for (int i = 0; i < MOVERS; i++) {
        movers[i][0] = 0.5f + 0.4f * cosf(seconds + (float)i);
        movers[i][1] = 0.5f + 0.4f * sinf(seconds + 2 * (float)i);
    }
    glUniform1f(seconds_at, seconds);
    glUniform2fv(movers_at, MOVERS, movers[0]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 1, "FILE.frag");
    open_window();
    GLuint program = build_program("out vec2 uv;\n",
                                   "void main() {\n"
                                   "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                   "    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);\n"
                                   "}\n",
                                   read_text(options.arguments[0]));
    seconds_at = glGetUniformLocation(program, "seconds");
    movers_at = glGetUniformLocation(program, "movers");
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDisable(GL_DEPTH_TEST);
    run(draw);
}
