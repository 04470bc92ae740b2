// The state that this folder's files share, kept in the context's input slot.
#pragma once

#include "core/context.h"
#include "input/input.h"
#include "input/script.h"

// When something last happened to a button.
typedef struct {
    long frame;  // counted from 1; 0 for never
    double time; // the game time at the start of that frame
} Moment;

typedef struct {
    bool down;
    Moment pressed, repeated, released;
} Button;

// What happened in one frame that is an amount, and so adds up over frames.
typedef struct Amounts {
    Moment moment;
    SscString typed;
    ssc_vec2 mouse_delta;
    double wheel;
    struct Amounts *earlier;
} Amounts;

// Game time is the sum of the frame times, in seconds.
typedef struct {
    long frame; // counted from 1; 0 during setup
    double previous, now;
    double step, step_number; // of the fixed step that is running; `step` is 0 outside one
    double longest_step;
} Timing;

typedef struct {
    bool connected;
    int id; // as events give it
    Button buttons[SSC_PAD_BUTTON_COUNT];
    double axes[SSC_PAD_AXIS_COUNT];
} Gamepad;

typedef struct {
    int name;       // as events give it
    int32_t number; // counts all touches, from 1
    ssc_vec2 position;
    Button button;
    bool is_mouse;
} Finger;

typedef struct {
    Timing timing;
    Amounts *amounts; // the latest frame that had any, and those that a fixed step may yet ask for

    Button keys[SSC_OTHER_KEY + 1];
    double typing_until; // in game time

    Button mouse_buttons[SSC_MOUSE_BUTTON_COUNT];
    ssc_vec2 mouse;
    bool cursor_hidden, mouse_captured, cursor_changed;

    Finger fingers[SSC_FINGER_COUNT];
    int32_t touches;

    Gamepad gamepads[SSC_PAD_COUNT];

    InputScript replay;
    bool replay_opened;
    size_t replayed;
} Input;

Input *ssc_input(void);

void ssc_timing_begin_frame(Timing *timing, long frame);
Moment ssc_this_moment(void);

// Whether it was in this frame or, inside a fixed step, belongs to that step.
bool ssc_just_happened(Moment moment);

void ssc_button_set(Button *button, bool down);
bool ssc_button_is(const Button *button, SscButtonQuery query);

void ssc_gamepad_event(const SscEvent *event);
