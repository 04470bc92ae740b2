// The window, which opens with the first frame. Until then a hidden one holds the GL context. A
// headless program has only that, from SDL's offscreen driver.
#include "platform/window.h"

#include "platform/gl.h"
#include "platform/sdl/sdl.h"

#include <math.h>

enum { USUAL_REFRESH_RATE = 60 };

static void close_window(void *state) {
    SscSdlWindow *window = state;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (!window->window) return;
    SDL_DestroyWindow(window->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

SscSdlWindow *ssc_sdl_window(void) {
    return ssc_slot(SSC_SLOT_WINDOW, sizeof(SscSdlWindow), close_window);
}

// The window that a person sees, or NULL.
static SDL_Window *real_window(void) {
    const SscSdlWindow *window = ssc_sdl_window();
    return window->shown ? window->window : NULL;
}

static _Noreturn void fault_no_display(void) {
    ssc_fault(NULL, "there is no display to open a window on\n"
                    "Set DISPLAY or WAYLAND_DISPLAY, or draw to a file:\n"
                    "  --headless --frames 1 --screenshot picture.png");
}

void ssc_sdl_start_video(void) {
    bool is_headless = ssc_runtime()->options.headless || ssc_runtime()->program->never_renders;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
#ifndef SDL_VIDEO_DRIVER_WINDOWS // where there is always a desktop to hide a window on
    if (is_headless) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    if (!ssc_sdl_start(SDL_INIT_VIDEO)) {
        if (is_headless) ssc_platform_fault_no_gl(SDL_GetError());
        fault_no_display();
    }
}

SDL_Window *ssc_sdl_create_window(int width, int height) {
    SscString own = ssc_sdl_window()->title;
    const char *title = own.bytes ? own.bytes : ssc_runtime()->program->name;
    return SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                                SDL_WINDOW_ALLOW_HIGHDPI);
}

// SDL falls back on its offscreen driver, where frames would run unseen for ever.
static bool lacks_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") == 0 && !SDL_GetHint(SDL_HINT_VIDEODRIVER);
}

bool ssc_platform_window_size(ssc_ivec2 *size) {
    if (real_window()) SDL_GL_GetDrawableSize(real_window(), &size->x, &size->y);
    return real_window() != NULL;
}

bool ssc_platform_resize_window(ssc_ivec2 size) {
    if (!real_window()) return false;
    ssc_vec2 density = ssc_sdl_density();
    SDL_SetWindowSize(real_window(), (int)ceilf((float)size.x / density.x),
                      (int)ceilf((float)size.y / density.y));
    return true;
}

// On Wayland a window takes the size that it had when the context first met it, whatever was set
// since. So the one that is seen is made only now.
static void replace_hidden_window(SscSdlWindow *window, ssc_ivec2 size) {
    SDL_Window *hidden = window->window, *seen = ssc_sdl_create_window(size.x, size.y);
    if (!seen) ssc_platform_fault_no_gl(SDL_GetError());
    window->window = seen;
    window->shown = true;
    ssc_platform_resize_window(size);
    bool is_current = SDL_GL_MakeCurrent(seen, window->context) == 0;
    SDL_DestroyWindow(hidden);
    if (!is_current) ssc_platform_fault_no_gl(SDL_GetError());
}

static void apply_fullscreen(const SscSdlWindow *window) {
    SDL_SetWindowFullscreen(window->window, window->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void ssc_platform_show_window(ssc_ivec2 size) {
    SscSdlWindow *window = ssc_sdl_window();
    if (lacks_display()) fault_no_display();
    replace_hidden_window(window, size);
    SDL_ShowWindow(window->window);
    apply_fullscreen(window);
    SDL_GL_SetSwapInterval(!window->no_vsync);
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
static void keep_pace(SscSdlWindow *window) {
    double now = ssc_stopwatch(), period = refresh_seconds(window->window);
    window->frame_due = fmax(window->frame_due + period, now - period);
    if (window->frame_due > now) SDL_Delay((Uint32)lround(1000 * (window->frame_due - now)));
}

bool ssc_platform_window_is_seen(void) {
    return real_window() && !(SDL_GetWindowFlags(real_window()) & SDL_WINDOW_MINIMIZED);
}

void ssc_platform_present(void) {
    SscSdlWindow *window = ssc_sdl_window();
    bool is_seen = ssc_platform_window_is_seen();
    if (is_seen) SDL_GL_SwapWindow(window->window);
    if (window->shown && !(is_seen && window->no_vsync)) keep_pace(window);
}

// Both sizes are SDL's, since the screen follows a resize only after the frame's events.
ssc_vec2 ssc_sdl_density(void) {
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
    ssc_sdl_window()->title = title;
    if (real_window()) SDL_SetWindowTitle(real_window(), title.bytes);
}

void ssc_set_fullscreen(bool on) {
    SscSdlWindow *window = ssc_sdl_window();
    if (ssc_is_fullscreen() == on) return;
    window->fullscreen = on;
    if (window->shown) apply_fullscreen(window);
}

// A Wayland compositor may change it too.
bool ssc_is_fullscreen(void) {
    const SscSdlWindow *window = ssc_sdl_window();
    if (!window->shown) return window->fullscreen;
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void ssc_set_vsync(bool on) {
    SscSdlWindow *window = ssc_sdl_window();
    if (window->no_vsync == !on) return;
    window->no_vsync = !on;
    if (window->shown) SDL_GL_SetSwapInterval(on);
}
