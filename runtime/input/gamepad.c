// Gamepads, through SDL's controller mappings. Looking for devices is slow, so it starts when a
// program first asks about one. A pad keeps its number until it is unplugged.
#include "gpu/gpu.h"
#include "input/state.h"

#include <math.h>
#include <string.h>

// Sticks seldom rest at exactly 0.
static const double DEAD_ZONE = 0.15;

static Gamepad *find(Input *input, SDL_JoystickID id) {
    for (Gamepad *pad = input->gamepads; pad < input->gamepads + GAMEPAD_COUNT; pad++)
        if (pad->connected && pad->id == id) return pad;
    return NULL;
}

static void plug_in(Input *input, int device_index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    if (find(input, id)) return;
    for (Gamepad *pad = input->gamepads; pad < input->gamepads + GAMEPAD_COUNT; pad++) {
        if (pad->connected) continue;
        SDL_GameController *device = SDL_GameControllerOpen(device_index);
        *pad = (Gamepad){.connected = device != NULL, .id = id, .device = device};
        return;
    }
}

// What was held comes up, so that the program sees it released.
static void unplug(Gamepad *pad) {
    if (!pad) return;
    SDL_GameControllerClose(pad->device);
    pad->device = NULL;
    pad->connected = false;
    memset(pad->axes, 0, sizeof pad->axes);
    for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; i++)
        ssc_button_set(&pad->buttons[i], false);
}

// A replayed pad is plugged in by its first event.
static Gamepad *sender(Input *input, SDL_JoystickID id) {
    if (id >= 0) return find(input, id);
    Gamepad *pad = &input->gamepads[ssc_replayed_pad(id)];
    if (!pad->connected) *pad = (Gamepad){.connected = true, .id = id};
    return pad;
}

void ssc_gamepad_event(const SDL_Event *event) {
    Input *input = ssc_input();
    Gamepad *pad = NULL;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: plug_in(input, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(find(input, event->cdevice.which)); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        pad = sender(input, event->cbutton.which);
        if (pad && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            ssc_button_set(&pad->buttons[event->cbutton.button], event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        pad = sender(input, event->caxis.which);
        if (pad && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
            pad->axes[event->caxis.axis] = event->caxis.value;
        break;
    default: break;
    }
}

void ssc_gamepads_close(Input *input) {
    for (int i = 0; i < GAMEPAD_COUNT; i++)
        if (input->gamepads[i].device) SDL_GameControllerClose(input->gamepads[i].device);
    if (input->gamepads_started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// SDL's events for the pads that are there already would come only with the next frame.
static void plug_in_devices(Input *input) {
    input->gamepads_started = true;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // or SDL turns Ctrl-C into an event
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);    // if this fails, no pad ever arrives
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_IsGameController(i)) plug_in(input, i);
}

// Those that have an event in frame 0 were there from the start.
static void plug_in_replayed(Input *input) {
    ssc_replay_open();
    for (size_t i = 0; i < input->replay.count && input->replay.events[i].frame == 0; i++) {
        const SDL_Event *event = &input->replay.events[i].event;
        if (event->type == SDL_CONTROLLERAXISMOTION) sender(input, event->caxis.which);
        if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
            sender(input, event->cbutton.which);
    }
}

// A headless run must not depend on what is plugged in, and a library gets no events.
static const Gamepad *gamepad(int32_t number) {
    static const Gamepad absent;
    Input *input = ssc_input();
    if (input->timing.frame == 0) plug_in_replayed(input);
    if (!input->gamepads_started && !ssc_runtime()->options.headless && !ssc_gpu()->host)
        plug_in_devices(input);
    return number >= 0 && number < GAMEPAD_COUNT ? &input->gamepads[number] : &absent;
}

bool ssc_gamepad_connected(int32_t pad) {
    return gamepad(pad)->connected;
}

bool ssc_gamepad_button(int32_t pad, int32_t button, SscButtonQuery query) {
    return ssc_button_is(&gamepad(pad)->buttons[button], query);
}

double ssc_gamepad_axis(int32_t pad, int32_t axis) {
    double value = fmax(gamepad(pad)->axes[axis] / (double)SDL_JOYSTICK_AXIS_MAX, -1);
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) return value;
    if (fabs(value) <= DEAD_ZONE) return 0;
    return (value - copysign(DEAD_ZONE, value)) / (1 - DEAD_ZONE);
}
