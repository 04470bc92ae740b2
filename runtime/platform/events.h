// What the user does. Keys, buttons and axes go by the tags of the library's enums.
#pragma once

#include "platform/keys.h"
#include "ssc/value.h"

enum { SSC_MOUSE_LEFT, SSC_MOUSE_MIDDLE, SSC_MOUSE_RIGHT, SSC_MOUSE_BUTTON_COUNT = 5 };
enum {
    SSC_PAD_COUNT = 8,
    SSC_PAD_BUTTON_COUNT = 15,
    SSC_PAD_AXIS_COUNT = 6,
    SSC_FIRST_TRIGGER = 4
};

typedef enum {
    SSC_EVENT_QUIT,
    SSC_EVENT_FOCUS_LOST,   // the keys come up by events of their own
    SSC_EVENT_KEY,          // control, down, is_escape; a held key goes down again as it repeats
    SSC_EVENT_TEXT,         // text
    SSC_EVENT_MOUSE_MOVE,   // position, motion
    SSC_EVENT_MOUSE_BUTTON, // control, down, position
    SSC_EVENT_WHEEL,        // amount, in notches
    SSC_EVENT_TOUCH,        // control, down, position; a finger goes down again as it moves
    SSC_EVENT_PAD_ADDED,    // pad
    SSC_EVENT_PAD_REMOVED,  // pad
    SSC_EVENT_PAD_BUTTON,   // pad, control, down
    SSC_EVENT_PAD_AXIS,     // pad, control, amount from -1 to 1
} SscEventKind;

typedef struct {
    SscEventKind kind;
    int control; // for a finger, the platform's own name for it
    int pad;     // the platform's own name for the device, from 0 up
    bool down;
    bool is_escape;            // in the user's layout, whatever its place
    ssc_vec2 position, motion; // in pixels, from the top left
    double amount;
    char text[32]; // terminated UTF-8, which may stop in mid-character
} SscEvent;

typedef void (*SscEventHandler)(const SscEvent *event);

// Hands over all that have come since the last call.
void ssc_platform_take_events(SscEventHandler handle);

// Gamepads send no events before the first call, which is slow, and tells of those that are there.
void ssc_platform_start_gamepads(SscEventHandler handle);

// While this is on, an input method may take the keys for itself.
void ssc_platform_want_text(bool wanted);

void ssc_platform_set_cursor(bool hidden, bool captured);
