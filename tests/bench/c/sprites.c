// Bouncing sprites, instanced by hand: two floats for each.
#include <SDL_image.h>

#include "bounce.h"
#include "window.h"

enum { CHUNK = 16384 };

static Sprite *sprites;
static int sprite_count;

static void draw(float seconds) {
    (void)seconds;
    float width = (float)options.width, height = (float)options.height;
    for (int first = 0; first < sprite_count; first += CHUNK) {
        int count = SDL_min(sprite_count - first, CHUNK);
        vec2 *restrict corners = map_stream(count * (long)sizeof(vec2));
        for (int i = 0; i < count; i++) {
            Sprite *sprite = &sprites[first + i];
            bounce(sprite, width, height);
            corners[i][0] = sprite->x;
            corners[i][1] = sprite->y;
        }
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

static void use_sprite_program(const SDL_Surface *image) {
    GLuint program = build_program(
        "layout(location = 0) in vec2 corner; uniform vec2 size, screen; out vec2 uv;\n",
        "void main() {\n"
        "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
        "    vec2 at = (corner + uv * size) / screen * 2.0 - 1.0;\n"
        "    gl_Position = vec4(at.x, -at.y, 0.0, 1.0);\n"
        "}\n",
        "uniform sampler2D image; in vec2 uv; out vec4 color;\n"
        "void main() { color = texture(image, uv); }\n");
    glUniform2f(glGetUniformLocation(program, "size"), (float)image->w, (float)image->h);
    glUniform2f(glGetUniformLocation(program, "screen"), (float)options.width,
                (float)options.height);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "sprites COUNT RGBA_IMAGE");
    open_window();
    sprite_count = number_argument(0);
    sprites = make_sprites(sprite_count);

    SDL_Surface *image = IMG_Load(options.arguments[1]);
    if (!image) die("image", IMG_GetError());
    make_texture(image->w, image->h, image->pixels, GL_NEAREST);
    use_sprite_program(image);
    start_instanced_quads(SDL_min(sprite_count, CHUNK) * (long)sizeof(vec2));
    add_instance_attribute(0, 2, 0, 0);
    run(draw);
}
