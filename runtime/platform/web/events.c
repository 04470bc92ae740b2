// The page queues events. It names keys as the library does.
#include "platform/events.h"
#include "os/web.h"

#include <string.h>

// Each is a number in JavaScript.
typedef struct {
    double kind, control, pad, down, x, y, motion_x, motion_y, amount;
} PageEvent;

SSC_FROM_PAGE(poll_gamepads) void ssc_page_poll_gamepads(void);
SSC_FROM_PAGE(next_event)
bool ssc_page_next_event(PageEvent *event, char *text, size_t room, bool only_pads);
SSC_FROM_PAGE(want_text) void ssc_page_want_text(bool wanted);
SSC_FROM_PAGE(set_cursor) void ssc_page_set_cursor(bool hidden, bool captured);

static bool has_gamepads;

static SscKey key_named(const char *name) {
#define NAME(key) #key,
    static const char *const names[] = {SSC_KEYS(NAME)};
    SscKey key = 0;
    while (key < SSC_OTHER_KEY && strcmp(names[key], name) != 0)
        key++;
    return key;
}

// Escape is the browser's way out of full screen, so it never counts as the key that quits.
static void hand_over(SscEventHandler handle, bool only_pads) {
    if (has_gamepads) ssc_page_poll_gamepads();
    PageEvent from;
    SscEvent event;
    for (char text[sizeof event.text]; ssc_page_next_event(&from, text, sizeof text, only_pads);) {
        event = (SscEvent){(SscEventKind)from.kind,
                           (int)from.control,
                           (int)from.pad,
                           from.down != 0,
                           .position = {(float)from.x, (float)from.y},
                           .motion = {(float)from.motion_x, (float)from.motion_y},
                           .amount = from.amount};
        memcpy(event.text, text, sizeof text);
        if (event.kind == SSC_EVENT_KEY) event.control = (int)key_named(text);
        handle(&event);
    }
}

void ssc_platform_take_events(SscEventHandler handle) {
    hand_over(handle, false);
}

void ssc_platform_start_gamepads(SscEventHandler handle) {
    if (has_gamepads) return;
    has_gamepads = true;
    hand_over(handle, true);
}

void ssc_platform_want_text(bool wanted) {
    ssc_page_want_text(wanted);
}

void ssc_platform_set_cursor(bool hidden, bool captured) {
    ssc_page_set_cursor(hidden, captured);
}
