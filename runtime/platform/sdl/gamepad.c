// Gamepads, through SDL's controller mappings, whose buttons and axes are in the library's order.
// A device sends events only while it is open.
#include "platform/sdl/sdl.h"

#include <math.h>

typedef struct {
    bool started;
    SDL_GameController *open[SSC_PAD_COUNT];
} Devices;

static void close_devices(void *state) {
    Devices *devices = state;
    for (int i = 0; i < SSC_PAD_COUNT; i++)
        if (devices->open[i]) SDL_GameControllerClose(devices->open[i]);
    if (devices->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static Devices *devices(void) {
    return ssc_slot(SSC_SLOT_GAMEPADS, sizeof(Devices), close_devices);
}

// NULL finds a free place.
static SDL_GameController **place_of(const SDL_GameController *device) {
    SDL_GameController **open = devices()->open;
    for (int i = 0; i < SSC_PAD_COUNT; i++)
        if (open[i] == device) return &open[i];
    return NULL;
}

static SDL_GameController **find(SDL_JoystickID id) {
    SDL_GameController *device = SDL_GameControllerFromInstanceID(id);
    return device ? place_of(device) : NULL;
}

static bool plug_in(int device_index, SscEvent *event) {
    *event = (SscEvent){SSC_EVENT_PAD_ADDED, .pad = SDL_JoystickGetDeviceInstanceID(device_index)};
    SDL_GameController **place = find(event->pad) ? NULL : place_of(NULL);
    if (place) *place = SDL_GameControllerOpen(device_index);
    return place && *place;
}

static bool unplug(SDL_JoystickID id, SscEvent *event) {
    *event = (SscEvent){SSC_EVENT_PAD_REMOVED, .pad = id};
    SDL_GameController **place = find(id);
    if (!place) return false;
    SDL_GameControllerClose(*place);
    *place = NULL;
    return true;
}

bool ssc_sdl_read_gamepad_event(const SDL_Event *from, SscEvent *event) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED: return plug_in(from->cdevice.which, event);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(from->cdevice.which, event);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *event = (SscEvent){SSC_EVENT_PAD_BUTTON, from->cbutton.button, from->cbutton.which,
                            .down = from->cbutton.state == SDL_PRESSED};
        return event->control < SSC_PAD_BUTTON_COUNT;
    case SDL_CONTROLLERAXISMOTION:
        *event = (SscEvent){SSC_EVENT_PAD_AXIS, from->caxis.axis, from->caxis.which,
                            .amount = fmax(from->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX, -1)};
        return event->control < SSC_PAD_AXIS_COUNT;
    default: return false;
    }
}

// SDL's own events for the pads that are there already would come only with the next frame.
void ssc_platform_start_gamepads(SscEventHandler handle) {
    if (devices()->started) return;
    devices()->started = true;
    ssc_sdl_start(SDL_INIT_GAMECONTROLLER); // if this fails, no pad ever arrives
    SscEvent event;
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_IsGameController(i) && plug_in(i, &event)) handle(&event);
}
