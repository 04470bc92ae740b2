// Fingers on a screen.
#include "input/state.h"

static Finger *find_down(Input *input, int name) {
    for (Finger *finger = input->fingers; finger < input->fingers + SSC_FINGER_COUNT; finger++)
        if (finger->button.down && finger->name == name) return finger;
    return NULL;
}

// It takes the place that has been free the longest, since a fixed step may yet ask for the others.
static Finger *land(Input *input, const SscEvent *event) {
    Finger *free = NULL;
    bool is_first = true;
    for (Finger *finger = input->fingers; finger < input->fingers + SSC_FINGER_COUNT; finger++) {
        if (finger->button.down)
            is_first = false;
        else if (!free || finger->button.released.frame < free->button.released.frame)
            free = finger;
    }
    if (free)
        *free = (Finger){event->control, ++input->touches, event->position, .is_mouse = is_first};
    return free;
}

void ssc_touch_event(const SscEvent *event, SscEventHandler handle) {
    Finger *finger = find_down(ssc_input(), event->control);
    if (!finger && event->down) finger = land(ssc_input(), event);
    if (!finger) return;
    ssc_vec2 from = finger->position, to = event->position;
    bool changes = finger->button.down != event->down;
    finger->position = to;
    ssc_button_set(&finger->button, event->down);
    if (!finger->is_mouse) return;
    handle(&(SscEvent){SSC_EVENT_MOUSE_MOVE, .position = to,
                       .motion = {to.x - from.x, to.y - from.y}});
    if (changes)
        handle(&(SscEvent){SSC_EVENT_MOUSE_BUTTON, SSC_MOUSE_LEFT, .down = event->down,
                           .position = to});
}

bool ssc_finger(int32_t place, SscButtonQuery query) {
    return ssc_button_is(&ssc_input()->fingers[place].button, query);
}

int32_t ssc_finger_number(int32_t place) {
    return ssc_input()->fingers[place].number;
}

ssc_vec2 ssc_finger_position(int32_t place) {
    return ssc_input()->fingers[place].position;
}
