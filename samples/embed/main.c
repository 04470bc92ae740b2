// A plain SDL program with its own window, GL context and loop, and two SSC libraries in it.
// Space adds a bunny. With an argument, it stops after that many frames.
#include <SDL.h>
#include <SDL_opengl.h>

#include "herd.h"
#include "sky.h"

static int32_t herd_size;

static void add_bunny(void) {
    float turn = 2.4F * (float)herd_size;
    float reach = 2.5F * SDL_sqrtf((float)herd_size);
    herd_Bunny bunny = {.place = {reach * SDL_cosf(turn), reach * SDL_sinf(turn)},
                        .color = {1, 0.8F + 0.2F * SDL_sinf(turn), 0.8F + 0.2F * SDL_cosf(turn)}};
    if (!herd_add(bunny, &herd_size)) SDL_Log("%s", herd_error());
}

static bool handle_events(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE) add_bunny();
    }
    return true;
}

// The program's own drawing: a bar as long as the herd is large.
static void draw_gauge(int width) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, width * herd_size / 100, 8);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static bool draw_frame(SDL_Window *window) {
    int width;
    int height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    double now = SDL_GetTicks();
    sky_set_horizon((sky_Vec3){1, 0.5F + 0.2F * SDL_sinf((float)now / 2000), 0.3F});
    if (!sky_frame(now) || !herd_frame(now)) return false;
    draw_gauge(width);
    SDL_GL_SwapWindow(window);
    return true;
}

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("SSC inside C", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 480,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) return NULL;
    SDL_GL_SetSwapInterval(1);
    return window;
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window();
    if (!window) {
        SDL_Log("cannot open a window: %s", SDL_GetError());
        return 1;
    }
    bool is_sound = sky_setup(SDL_GL_GetProcAddress) && herd_setup(SDL_GL_GetProcAddress);
    for (int i = 0; is_sound && i < 12; i++)
        add_bunny();
    int last_frame = argc > 1 ? SDL_atoi(argv[1]) : -1;
    for (int frame = 0; is_sound && frame != last_frame && handle_events(); frame++)
        is_sound = draw_frame(window);
    if (!is_sound) SDL_Log("%s%s", sky_error(), herd_error());
    herd_shutdown();
    sky_shutdown();
    SDL_Quit();
    return is_sound ? 0 : 1;
}
