// What events do whatever the program is: they move the default camera, ask shaders to print, and
// quit.
#include "frame/controls.h"

#include "core/orbit.h"
#include "frame/frame.h"
#include "gpu/gpu.h"
#include "gpu/probe.h"
#include "input/input.h"

#include <math.h>

enum { CLICK_SLACK = 3 };

static bool is_held(int button) {
    return ssc_mouse_button(button, SSC_DOWN);
}

static void drag(ssc_vec2 pixels) {
    ssc_vec2 moved = {pixels.x / ssc->screen_size.y, pixels.y / ssc->screen_size.y};
    if (is_held(SSC_MOUSE_LEFT))
        ssc_orbit_turn(moved);
    else if (is_held(SSC_MOUSE_RIGHT) || is_held(SSC_MOUSE_MIDDLE))
        ssc_orbit_slide(moved);
}

static void probe(int x, int y_from_top) {
    int height = (int)ssc->screen_size.y;
    if (x >= 0 && y_from_top >= 0 && x < (int)ssc->screen_size.x && y_from_top < height)
        ssc_probe_start(x, height - 1 - y_from_top);
}

// A button that has moved further was dragging the camera.
static void probe_if_clicked(const SscEvent *button) {
    ssc_vec2 at = button->position, *pressed_at = &ssc_frames()->pressed_at;
    float moved = fabsf(at.x - pressed_at->x) + fabsf(at.y - pressed_at->y);
    if (button->down)
        *pressed_at = at;
    else if (button->control == SSC_MOUSE_LEFT && moved <= CLICK_SLACK)
        probe((int)at.x, (int)at.y);
}

void ssc_controls_probe_if_asked(void) {
    const SscOptions *options = &ssc_runtime()->options;
    if (!options->probe || ssc->frame != (options->frames ? options->frames - 1 : 0)) return;
    probe(options->probe_x, options->probe_y);
    if (!ssc_gpu()->probe)
        ssc_fault(NULL, "--probe %d,%d is outside the picture, which is %d by %d", options->probe_x,
                  options->probe_y, (int)ssc->screen_size.x, (int)ssc->screen_size.y);
}

static void handle(const SscEvent *event) {
    ssc_input_event(event);
    switch (event->kind) {
    case SSC_EVENT_QUIT: ssc_quit(); break;
    case SSC_EVENT_KEY:
        if (event->down && event->is_escape && !ssc_frames()->keeps_escape) ssc_quit();
        break;
    case SSC_EVENT_MOUSE_MOVE: drag(event->motion); break;
    case SSC_EVENT_MOUSE_BUTTON: probe_if_clicked(event); break;
    case SSC_EVENT_TOUCH: ssc_touch_event(event, handle); break;
    case SSC_EVENT_WHEEL: ssc_orbit_zoom((float)event->amount); break;
    default: break;
    }
}

void ssc_controls_take_events(void) {
    ssc_input_begin_frame(ssc->frame);
    ssc_platform_take_events(handle);
    ssc_replay_take_events(handle);
}

void ssc_set_escape_quits(bool on) {
    ssc_frames()->keeps_escape = !on;
}
