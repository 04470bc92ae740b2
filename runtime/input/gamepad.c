// Gamepads. Looking for devices is slow, so it starts when a program first asks about one. A pad
// keeps its number until it is unplugged.
#include "gpu/gpu.h"
#include "input/state.h"

#include <math.h>
#include <string.h>

// Sticks seldom rest at exactly 0.
static const double DEAD_ZONE = 0.15;

static Gamepad *find(Input *input, int id) {
    for (Gamepad *pad = input->gamepads; pad < input->gamepads + SSC_PAD_COUNT; pad++)
        if (pad->connected && pad->id == id) return pad;
    return NULL;
}

static void plug_in(Input *input, int id) {
    Gamepad *pad = input->gamepads;
    while (pad < input->gamepads + SSC_PAD_COUNT && pad->connected)
        pad++;
    if (pad < input->gamepads + SSC_PAD_COUNT) *pad = (Gamepad){.connected = true, .id = id};
}

// What was held comes up, so that the program sees it released.
static void unplug(Gamepad *pad) {
    if (!pad) return;
    pad->connected = false;
    memset(pad->axes, 0, sizeof pad->axes);
    for (int i = 0; i < SSC_PAD_BUTTON_COUNT; i++)
        ssc_button_set(&pad->buttons[i], false);
}

// A replayed pad is plugged in by its first event.
static Gamepad *sender(Input *input, int id) {
    if (id >= 0) return find(input, id);
    Gamepad *pad = &input->gamepads[ssc_replayed_pad(id)];
    if (!pad->connected) *pad = (Gamepad){.connected = true, .id = id};
    return pad;
}

static bool is_from_control(const SscEvent *event) {
    return event->kind == SSC_EVENT_PAD_BUTTON || event->kind == SSC_EVENT_PAD_AXIS;
}

void ssc_gamepad_event(const SscEvent *event) {
    Input *input = ssc_input();
    Gamepad *pad = is_from_control(event) ? sender(input, event->pad) : NULL;
    if (event->kind == SSC_EVENT_PAD_ADDED) plug_in(input, event->pad);
    if (event->kind == SSC_EVENT_PAD_REMOVED) unplug(find(input, event->pad));
    if (pad && event->kind == SSC_EVENT_PAD_BUTTON)
        ssc_button_set(&pad->buttons[event->control], event->down);
    if (pad && event->kind == SSC_EVENT_PAD_AXIS) pad->axes[event->control] = event->amount;
}

// Those that have an event in frame 0 were there from the start.
static void plug_in_replayed(Input *input) {
    ssc_replay_open();
    for (size_t i = 0; i < input->replay.count && input->replay.events[i].frame == 0; i++) {
        const SscEvent *event = &input->replay.events[i].event;
        if (is_from_control(event)) sender(input, event->pad);
    }
}

// A headless run must not depend on what is plugged in, and a library gets no events.
static const Gamepad *gamepad(int32_t number) {
    static const Gamepad absent;
    Input *input = ssc_input();
    if (input->timing.frame == 0) plug_in_replayed(input);
    if (!ssc_runtime()->options.headless && !ssc_gpu()->host)
        ssc_platform_start_gamepads(ssc_gamepad_event);
    return number >= 0 && number < SSC_PAD_COUNT ? &input->gamepads[number] : &absent;
}

bool ssc_gamepad_connected(int32_t pad) {
    return gamepad(pad)->connected;
}

bool ssc_gamepad_button(int32_t pad, int32_t button, SscButtonQuery query) {
    return ssc_button_is(&gamepad(pad)->buttons[button], query);
}

double ssc_gamepad_axis(int32_t pad, int32_t axis) {
    double value = gamepad(pad)->axes[axis];
    if (axis >= SSC_FIRST_TRIGGER) return value;
    if (fabs(value) <= DEAD_ZONE) return 0;
    return (value - copysign(DEAD_ZONE, value)) / (1 - DEAD_ZONE);
}
