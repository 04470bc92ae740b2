// The window, which opens with the first frame. Until then a hidden one holds the GL context. A
// headless program has only that, from SDL's offscreen driver.
#include "window/window.h"

#include "gpu/gpu.h"
#include "gpu/target.h"
#include "window/orbit.h"

#include <SDL.h>
#include <malloc.h>
#include <math.h>

enum { MAX_WINDOW_SIZE = 16384, USUAL_REFRESH_RATE = 60 };

static void close_window(void *state) {
    SscWindow *window = state;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (!window->window) return;
    SDL_DestroyWindow(window->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

SscWindow *ssc_window(void) {
    return ssc_slot(SSC_SLOT_WINDOW, sizeof(SscWindow), close_window);
}

static bool is_headless(void) {
    return ssc_runtime()->options.headless;
}

// The window that a person sees, or NULL.
static SDL_Window *real_window(void) {
    const SscWindow *window = ssc_window();
    return window->shown ? window->window : NULL;
}

static _Noreturn void fault_no_display(void) {
    ssc_fault(NULL, "there is no display to open a window on\n"
                    "Set DISPLAY or WAYLAND_DISPLAY, or draw to a file:\n"
                    "  --headless --frames 1 --screenshot picture.png");
}

static _Noreturn void fault_no_gl(const char *reason) {
    ssc_fault(NULL,
              "cannot start OpenGL 3.3: %s\n"
              "Install your GPU's driver, or Mesa (on Debian: libgl1-mesa-dri and libegl1).\n"
              "With Mesa, LIBGL_ALWAYS_SOFTWARE=1 draws without a GPU.",
              reason);
}

static void start_sdl(void) {
    // SDL would turn Ctrl-C into an event, which a program stuck in a loop never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (is_headless())
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        if (is_headless()) fault_no_gl(SDL_GetError());
        fault_no_display();
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS,
                        ssc_gl_debug_wanted() ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the screen's target has its own
}

static GLADapiproc find_gl_function(const char *name) {
    GLADapiproc function;
    void *address = SDL_GL_GetProcAddress(name);
    ssc_copy_bits(&function, &address, sizeof function);
    return function;
}

static SDL_Window *create_window(int width, int height) {
    SscString own = ssc_window()->title;
    const char *title = own.bytes ? own.bytes : ssc_runtime()->program->name;
    return SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                                SDL_WINDOW_ALLOW_HIGHDPI);
}

// Drivers allocate and free large blocks in every frame. By default glibc gives each back to the
// system at once, and faulting it in again took a quarter of llvmpipe's time.
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void ssc_window_open(void) {
    SscWindow *window = ssc_window();
    keep_freed_memory();
    start_sdl();
    window->window = create_window(1, 1);
    if (window->window) window->context = SDL_GL_CreateContext(window->window);
    if (!window->context) fault_no_gl(SDL_GetError());
    if (!ssc_device_start(&ssc_gpu()->device, find_gl_function))
        fault_no_gl("the driver offers only an older version");
    ssc_device_reset(ssc_gpu());
}

// SDL falls back on its offscreen driver, where frames would run unseen for ever.
static bool lacks_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") == 0 && !SDL_GetHint(SDL_HINT_VIDEODRIVER);
}

// Sizes are in pixels, so that a program draws the same picture on a dense display.
static void size_window(int width, int height) {
    ssc_vec2 density = ssc_window_density();
    SDL_SetWindowSize(real_window(), (int)ceilf((float)width / density.x),
                      (int)ceilf((float)height / density.y));
}

// On Wayland a window takes the size that it had when the context first met it, whatever was set
// since. So the one that is seen is made only now.
static void replace_hidden_window(SscWindow *window) {
    int width = (int)ssc->screen_size.x, height = (int)ssc->screen_size.y;
    SDL_Window *hidden = window->window, *seen = create_window(width, height);
    if (!seen) fault_no_gl(SDL_GetError());
    window->window = seen;
    window->shown = true;
    size_window(width, height);
    bool is_current = SDL_GL_MakeCurrent(seen, window->context) == 0;
    SDL_DestroyWindow(hidden);
    if (!is_current) fault_no_gl(SDL_GetError());
}

static void apply_fullscreen(const SscWindow *window) {
    SDL_SetWindowFullscreen(window->window, window->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void ssc_window_show(void) {
    SscWindow *window = ssc_window();
    ssc_gpu_flushed();
    if (is_headless() || window->shown) return;
    if (lacks_display()) fault_no_display();
    replace_hidden_window(window);
    SDL_ShowWindow(window->window);
    apply_fullscreen(window);
    SDL_GL_SetSwapInterval(!window->no_vsync);
}

static void resize_screen(int width, int height) {
    ssc_screen_resize(width < 1 ? 1 : width, height < 1 ? 1 : height);
    ssc_orbit_update();
}

void ssc_window_follow_size(void) {
    int width = (int)ssc->screen_size.x;
    int height = (int)ssc->screen_size.y;
    if (real_window()) SDL_GL_GetDrawableSize(real_window(), &width, &height);
    resize_screen(width, height);
}

// SDL gives the rate as a whole number. One more stays ahead of a display that does pace the
// frames.
static double refresh_seconds(SDL_Window *window) {
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 &&
                    mode.refresh_rate > 0;
    return 1.0 / (is_known ? mode.refresh_rate + 1 : USUAL_REFRESH_RATE);
}

// A swap may not wait for the display, whatever the driver said, so frames also keep to a
// timetable. A late one is made up for, but a stall is not.
static void keep_pace(SscWindow *window) {
    double now = ssc_stopwatch(), period = refresh_seconds(window->window);
    window->frame_due = fmax(window->frame_due + period, now - period);
    if (window->frame_due > now) SDL_Delay((Uint32)lround(1000 * (window->frame_due - now)));
}

void ssc_window_present(void) {
    SscWindow *window = ssc_window();
    bool is_seen = window->shown && !(SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED);
    if (is_seen) {
        ssc_screen_present();
        SDL_GL_SwapWindow(window->window);
    } else {
        ssc_gl_finish();
    }
    if (window->shown && !(is_seen && window->no_vsync)) keep_pace(window);
}

// Both sizes are SDL's, since the screen follows a resize only after the frame's events.
ssc_vec2 ssc_window_density(void) {
    ssc_ivec2 units = {0, 0}, pixels = {0, 0};
    if (real_window()) {
        SDL_GetWindowSize(real_window(), &units.x, &units.y);
        SDL_GL_GetDrawableSize(real_window(), &pixels.x, &pixels.y);
    }
    if (units.x < 1 || units.y < 1 || pixels.x < 1 || pixels.y < 1) return (ssc_vec2){1, 1};
    return (ssc_vec2){(float)pixels.x / (float)units.x, (float)pixels.y / (float)units.y};
}

void ssc_set_window_title(SscString title) {
    title = ssc_string_new(title.bytes, title.length); // a copy keeps its zero
    ssc_window()->title = title;
    if (real_window()) SDL_SetWindowTitle(real_window(), title.bytes);
}

void ssc_set_window_size(int32_t width, int32_t height, SscSite site) {
    if (width < 1 || height < 1 || width > MAX_WINDOW_SIZE || height > MAX_WINDOW_SIZE)
        ssc_fault(site, "a window cannot be %d by %d; it takes 1 to %d each way", width, height,
                  MAX_WINDOW_SIZE);
    if (ssc_runtime()->options.width || ssc_gpu()->host) return;
    if (real_window())
        size_window(width, height);
    else
        resize_screen(width, height);
}

void ssc_set_fullscreen(bool on) {
    SscWindow *window = ssc_window();
    if (ssc_is_fullscreen() == on) return;
    window->fullscreen = on;
    if (window->shown) apply_fullscreen(window);
}

// A Wayland compositor may change it too.
bool ssc_is_fullscreen(void) {
    const SscWindow *window = ssc_window();
    if (!window->shown) return window->fullscreen;
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void ssc_set_vsync(bool on) {
    SscWindow *window = ssc_window();
    if (window->no_vsync == !on) return;
    window->no_vsync = !on;
    if (window->shown) SDL_GL_SetSwapInterval(on);
}
