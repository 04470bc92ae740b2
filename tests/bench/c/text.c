// Lines of text that change in every frame, instanced by hand. Printable ASCII is drawn into an
// atlas at the start, at four offsets within a pixel, and advances and kerning come from tables.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include <stdio.h>

#include "text/font_path.h"
#include "window.h"

enum { SIZE = 16, PHASES = 4, CODES = 127, CELL = 24, CHUNK = 256, LONGEST_LINE = 64 };

typedef struct {
    vec2 corner, source, size;
} Quad;

static Quad glyphs[CODES][PHASES];
static double advances[CODES], kerning[CODES][CODES];
static int line_count, frame;

static void add_glyph(FT_Face face, int code, int phase) {
    FT_Set_Transform(face, NULL, &(FT_Vector){phase * 64 / PHASES, 0});
    FT_Load_Char(face, code, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT);
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    glTexSubImage2D(GL_TEXTURE_2D, 0, code * CELL, phase * CELL, (int)bitmap->width,
                    (int)bitmap->rows, GL_RED, GL_UNSIGNED_BYTE, bitmap->buffer);
    glyphs[code][phase] = (Quad){{(float)face->glyph->bitmap_left, (float)-face->glyph->bitmap_top},
                                 {(float)code * CELL, (float)phase * CELL},
                                 {(float)bitmap->width, (float)bitmap->rows}};
}

static void measure_glyph(FT_Face face, int code) {
    double scale = (double)SIZE / face->units_per_EM;
    FT_UInt index = FT_Get_Char_Index(face, code);
    FT_Fixed advance;
    FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance);
    advances[code] = (double)advance * scale;
    for (int next = ' '; next < CODES; next++) {
        FT_Vector shift;
        FT_Get_Kerning(face, index, FT_Get_Char_Index(face, next), FT_KERNING_UNSCALED, &shift);
        kerning[code][next] = (double)shift.x * scale;
    }
}

static void load_font(void) {
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library) || FT_New_Face(library, SSC_FONT_PATH, 0, &face))
        die("cannot load", SSC_FONT_PATH);
    FT_Set_Pixel_Sizes(face, 0, SIZE);
    make_texture(CODES * CELL, PHASES * CELL, NULL, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int code = ' '; code < CODES; code++) {
        measure_glyph(face, code);
        for (int phase = 0; phase < PHASES; phase++)
            add_glyph(face, code, phase);
    }
}

static Quad *place_line(Quad *next, const unsigned char *line, double x, int baseline) {
    for (; *line; line++) {
        int steps = (int)(x * PHASES + 0.5), left = steps / PHASES; // NOLINT(*-roundings): x >= 0
        Quad quad = glyphs[*line][steps % PHASES];
        quad.corner[0] += (float)left;
        quad.corner[1] += (float)baseline;
        *next = quad;
        next += *line != ' ';
        x += advances[*line] + kerning[*line][line[1]];
    }
    return next;
}

static long room_for(int lines) {
    return (long)sizeof(Quad) * LONGEST_LINE * (lines < CHUNK ? lines : CHUNK);
}

static void draw_chunk(int first) {
    Quad *quads = map_stream(room_for(line_count - first)), *end = quads;
    for (int i = first; i < line_count && i < first + CHUNK; i++) {
        char line[LONGEST_LINE];
        snprintf(line, sizeof line, "Player %d has scored %d points", i, i + frame);
        int column = i / 40 % 4;
        end = place_line(end, (unsigned char *)line, column * 320, i % 40 * 17 + 20);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)(end - quads));
}

static void draw(float seconds) {
    (void)seconds;
    for (int first = 0; first < line_count; first += CHUNK)
        draw_chunk(first);
    frame++;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 1, "text LINES");
    open_window();
    line_count = number_argument(0);
    load_font();
    GLuint program = build_program(
        "layout(location = 0) in vec2 corner; layout(location = 1) in vec4 source;\n",
        "uniform vec2 screen; out vec2 texel;\n"
        "void main() {\n"
        "    vec2 inside = vec2(gl_VertexID & 1, gl_VertexID >> 1) * source.zw;\n"
        "    vec2 at = (corner + inside) / screen * 2.0 - 1.0;\n"
        "    gl_Position = vec4(at.x, -at.y, 0.0, 1.0); texel = source.xy + inside;\n"
        "}\n",
        "uniform sampler2D atlas; in vec2 texel; out vec4 color;\n"
        "void main() { color = vec4(1.0, 1.0, 1.0, texelFetch(atlas, ivec2(texel), 0).r); }\n");
    glUniform2f(glGetUniformLocation(program, "screen"), (float)options.width,
                (float)options.height);
    start_instanced_quads(room_for(line_count));
    add_instance_attribute(0, 2, sizeof(Quad), offsetof(Quad, corner));
    add_instance_attribute(1, 4, sizeof(Quad), offsetof(Quad, source));
    run(draw);
}
