// The keyboard, the mouse and fingers.
#include "platform/sdl/sdl.h"
#include "platform/window.h"

static ssc_vec2 in_pixels(int x, int y) {
    ssc_vec2 density = ssc_sdl_density();
    return (ssc_vec2){(float)x * density.x, (float)y * density.y};
}

// A laptop's touchpad has fingers too.
static bool read_finger(const SDL_TouchFingerEvent *from, SscEvent *event) {
    ssc_ivec2 size = {0, 0};
    ssc_platform_window_size(&size);
    *event = (SscEvent){SSC_EVENT_TOUCH, (int)(from->fingerId & INT32_MAX),
                        .down = from->type != SDL_FINGERUP,
                        .position = {from->x * (float)size.x, from->y * (float)size.y}};
    return SDL_GetTouchDeviceType(from->touchId) == SDL_TOUCH_DEVICE_DIRECT;
}

// Returns false if the event is of no use.
static bool read_event(const SDL_Event *from, SscEvent *event) {
    switch (from->type) {
    case SDL_QUIT: *event = (SscEvent){.kind = SSC_EVENT_QUIT}; return true;
    case SDL_WINDOWEVENT:
        *event = (SscEvent){.kind = SSC_EVENT_FOCUS_LOST};
        return from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *event = (SscEvent){SSC_EVENT_KEY, ssc_sdl_key(from->key.keysym.scancode),
                            .down = from->type == SDL_KEYDOWN,
                            .is_escape = from->key.keysym.sym == SDLK_ESCAPE};
        return true;
    case SDL_TEXTINPUT:
        *event = (SscEvent){.kind = SSC_EVENT_TEXT};
        SDL_strlcpy(event->text, from->text.text, sizeof event->text);
        return true;
    case SDL_MOUSEMOTION:
        *event =
            (SscEvent){SSC_EVENT_MOUSE_MOVE, .position = in_pixels(from->motion.x, from->motion.y),
                       .motion = in_pixels(from->motion.xrel, from->motion.yrel)};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: // SDL has the library's order
        *event = (SscEvent){SSC_EVENT_MOUSE_BUTTON, from->button.button - SDL_BUTTON_LEFT,
                            .down = from->button.state == SDL_PRESSED,
                            .position = in_pixels(from->button.x, from->button.y)};
        return event->control >= 0 && event->control < SSC_MOUSE_BUTTON_COUNT;
    case SDL_MOUSEWHEEL:
        *event = (SscEvent){SSC_EVENT_WHEEL, .amount = from->wheel.preciseY};
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return read_finger(&from->tfinger, event);
    default: return ssc_sdl_read_gamepad_event(from, event);
    }
}

void ssc_platform_take_events(SscEventHandler handle) {
    SscEvent event;
    for (SDL_Event from; SDL_PollEvent(&from);)
        if (read_event(&from, &event)) handle(&event);
}

// SDL starts with it on.
void ssc_platform_want_text(bool wanted) {
    if (wanted == SDL_IsTextInputActive()) return;
    (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}

void ssc_platform_set_cursor(bool hidden, bool captured) {
    SDL_ShowCursor(hidden ? SDL_DISABLE : SDL_ENABLE);
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}
