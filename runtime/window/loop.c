// The frame loop: events, the clock, the program's frame, and the picture.
#include "core/orbit.h"
#include "gpu/gpu.h"
#include "gpu/probe.h"
#include "gpu/target.h"
#include "input/input.h"
#include "platform/window.h"
#include "window/capture.h"
#include "window/window.h"

#include <SDL.h>
#include <math.h>

static const double STEP_SECONDS = 1.0 / 60;

// After a stall, such as a dragged window, things must not jump through walls.
static const double LONGEST_STEP_SECONDS = 0.25;
static const double FPS_SECONDS = 0.5;
enum { CLICK_SLACK = 3 };

static bool is_held(int button) {
    return ssc_mouse_button(button - SDL_BUTTON_LEFT, SSC_DOWN);
}

static void drag(ssc_vec2 pixels) {
    ssc_vec2 moved = {pixels.x / ssc->screen_size.y, pixels.y / ssc->screen_size.y};
    if (is_held(SDL_BUTTON_LEFT))
        ssc_orbit_turn(moved);
    else if (is_held(SDL_BUTTON_RIGHT) || is_held(SDL_BUTTON_MIDDLE))
        ssc_orbit_slide(moved);
}

static void probe(int x, int y_from_top) {
    int height = (int)ssc->screen_size.y;
    if (x >= 0 && y_from_top >= 0 && x < (int)ssc->screen_size.x && y_from_top < height)
        ssc_probe_start(x, height - 1 - y_from_top);
}

// A button that has moved further was dragging the camera.
static void probe_if_clicked(const SscWindow *window, const SDL_MouseButtonEvent *up) {
    ssc_vec2 at = ssc_mouse_position();
    float moved = fabsf(at.x - window->pressed_at.x) + fabsf(at.y - window->pressed_at.y);
    if (up->button == SDL_BUTTON_LEFT && moved <= CLICK_SLACK) probe((int)at.x, (int)at.y);
}

static void probe_if_asked(const SscOptions *options) {
    if (!options->probe || ssc->frame != (options->frames ? options->frames - 1 : 0)) return;
    probe(options->probe_x, options->probe_y);
    if (!ssc_gpu()->probe)
        ssc_fault(NULL, "--probe %d,%d is outside the picture, which is %d by %d", options->probe_x,
                  options->probe_y, (int)ssc->screen_size.x, (int)ssc->screen_size.y);
}

static void handle(SscWindow *window, const SDL_Event *event, ssc_vec2 density) {
    ssc_input_event(event, density);
    switch (event->type) {
    case SDL_QUIT: window->quitting = true; break;
    case SDL_KEYDOWN:
        window->quitting |= event->key.keysym.sym == SDLK_ESCAPE && !window->keeps_escape;
        break;
    case SDL_MOUSEMOTION:
        drag(ssc_in_pixels(event->motion.xrel, event->motion.yrel, density));
        break;
    case SDL_MOUSEBUTTONDOWN: window->pressed_at = ssc_mouse_position(); break;
    case SDL_MOUSEBUTTONUP: probe_if_clicked(window, &event->button); break;
    case SDL_MOUSEWHEEL: ssc_orbit_zoom(event->wheel.preciseY); break;
    default: break;
    }
}

static void handle_events(SscWindow *window) {
    SDL_Event event;
    ssc_input_begin_frame(ssc->frame);
    while (SDL_PollEvent(&event))
        handle(window, &event, ssc_window_density());
    while (ssc_replay_next(&event))
        handle(window, &event, (ssc_vec2){1, 1});
    ssc_window_follow_size();
}

void ssc_window_set_clock(double clock, double step) {
    ssc->clock = clock;
    ssc->frame_time = SDL_clamp(step, 0, LONGEST_STEP_SECONDS);
    ssc_steady_changed();

    SscWindow *window = ssc_window();
    double weight = SDL_min(1, SDL_max(step / FPS_SECONDS, 1.0 / (ssc->frame + 1)));
    window->average_frame_time += (step - window->average_frame_time) * weight;
}

static void advance_clock(double elapsed_ms) {
    const SscOptions *options = &ssc_runtime()->options;
    bool stepped = options->headless || ssc->frame == 0;
    double clock = options->time + (stepped ? ssc->frame * 1000.0 / 60 : elapsed_ms);
    ssc_window_set_clock(clock, stepped ? STEP_SECONDS : (clock - ssc->clock) / 1000);
}

double ssc_fps(void) {
    double average = ssc_window()->average_frame_time;
    return 1 / (average > 0 ? average : STEP_SECONDS);
}

void ssc_run_frame_code(void) {
    SscClosure frame = ssc_runtime()->frame;
    ((void (*)(void *))frame.code)(frame.captures);
}

static void run_frame(SscWindow *window, double first_start) {
    double start = ssc_stopwatch();
    advance_clock(1000 * (start - first_start));
    handle_events(window);
    probe_if_asked(&ssc_runtime()->options);
    ssc_gpu_begin_frame();
    (window->frame_hook ? window->frame_hook : ssc_run_frame_code)();
    ssc_gpu_end_frame();
    ssc_window_present();
    ssc_frame_finished(1000 * (ssc_stopwatch() - start));
    ssc_capture_frame();
}

static void run_frames(void) {
    const SscOptions *options = &ssc_runtime()->options;
    SscWindow *window = ssc_window();
    ssc_replay_open();
    ssc_capture_check();
    ssc_window_show();
    double first_start = ssc_stopwatch();
    do {
        run_frame(window, first_start);
    } while (!window->quitting && ++ssc->frame != options->frames);
    ssc_capture_finish();
}

void ssc_render(SscClosure frame, SscSite site) {
    (void)site;
    ssc_runtime()->frame = frame;
    ssc_runtime()->run_frames = run_frames;
}

void ssc_quit(void) {
    ssc_window()->quitting = true;
}

void ssc_set_escape_quits(bool on) {
    ssc_window()->keeps_escape = !on;
}
