// The keyboard and the mouse. Their state is built from events alone, never asked of the platform,
// so a replay is indistinguishable from a person, and a tap shorter than a frame still counts.
#include "input/state.h"

#include <string.h>

// How long text input stays on for a program that does not ask in every frame.
static const double TYPING_SECONDS = 0.5;

static void close_input(void *state) {
    ssc_input_script_free(&((Input *)state)->replay);
}

Input *ssc_input(void) {
    return ssc_slot(SSC_SLOT_INPUT, sizeof(Input), close_input);
}

void ssc_button_set(Button *button, bool down) {
    if (down) button->repeated = ssc_this_moment();
    if (down == button->down) return;
    button->down = down;
    *(down ? &button->pressed : &button->released) = ssc_this_moment();
}

bool ssc_button_is(const Button *button, SscButtonQuery query) {
    switch (query) {
    case SSC_PRESSED: return ssc_just_happened(button->pressed);
    case SSC_REPEATED: return ssc_just_happened(button->repeated);
    case SSC_RELEASED: return ssc_just_happened(button->released);
    default: return button->down;
    }
}

// Changes to the cursor wait for a frame, since setup may ask for them before there is a window.
static void update_cursor(Input *input) {
    if (!input->cursor_changed) return;
    input->cursor_changed = false;
    ssc_platform_set_cursor(input->cursor_hidden, input->mouse_captured);
}

static Amounts *this_frames_amounts(Input *input) {
    if (input->amounts && input->amounts->moment.frame == input->timing.frame)
        return input->amounts;
    Amounts *amounts = ssc_allocate(sizeof *amounts);
    *amounts = (Amounts){ssc_this_moment(), .typed = {"", 0}, .earlier = input->amounts};
    return input->amounts = amounts;
}

static void forget_old_amounts(Input *input) {
    Amounts **kept = &input->amounts;
    while (*kept && (*kept)->moment.time > input->timing.previous - 2 * input->timing.longest_step)
        kept = &(*kept)->earlier;
    *kept = NULL;
}

static SscString joined(SscString first, SscString second) {
    if (second.length == 0) return first;
    char *bytes = ssc_allocate(first.length + second.length + 1);
    memcpy(bytes, first.bytes, first.length);
    memcpy(bytes + first.length, second.bytes, second.length);
    return (SscString){bytes, first.length + second.length};
}

// Those of this frame or, inside a fixed step, of all the frames that belong to it.
static Amounts amounts_due(void) {
    Amounts sum = {.typed = {"", 0}};
    for (const Amounts *each = ssc_input()->amounts; each; each = each->earlier) {
        if (!ssc_just_happened(each->moment)) continue;
        sum.typed = joined(each->typed, sum.typed);
        sum.mouse_delta.x += each->mouse_delta.x;
        sum.mouse_delta.y += each->mouse_delta.y;
        sum.wheel += each->wheel;
    }
    return sum;
}

void ssc_input_begin_frame(long frame) {
    Input *input = ssc_input();
    ssc_timing_begin_frame(&input->timing, frame);
    forget_old_amounts(input);
    update_cursor(input);
    ssc_platform_want_text(input->timing.previous < input->typing_until);
}

static void move_mouse(Input *input, const SscEvent *move) {
    input->mouse = move->position;
    Amounts *amounts = this_frames_amounts(input);
    amounts->mouse_delta.x += move->motion.x;
    amounts->mouse_delta.y += move->motion.y;
}

static void click_mouse(Input *input, const SscEvent *click) {
    input->mouse = click->position;
    ssc_button_set(&input->mouse_buttons[click->control], click->down);
}

// A button that comes up over another window would stay down.
static void lose_focus(Input *input) {
    for (int i = 0; i < SSC_MOUSE_BUTTON_COUNT; i++)
        ssc_button_set(&input->mouse_buttons[i], false);
}

static void type_text(Input *input, const char *text) {
    Amounts *amounts = this_frames_amounts(input);
    amounts->typed = joined(amounts->typed, (SscString){text, (ptrdiff_t)strlen(text)});
}

void ssc_input_event(const SscEvent *event) {
    Input *input = ssc_input();
    switch (event->kind) {
    case SSC_EVENT_KEY: ssc_button_set(&input->keys[event->control], event->down); break;
    case SSC_EVENT_TEXT: type_text(input, event->text); break;
    case SSC_EVENT_MOUSE_MOVE: move_mouse(input, event); break;
    case SSC_EVENT_MOUSE_BUTTON: click_mouse(input, event); break;
    case SSC_EVENT_WHEEL: this_frames_amounts(input)->wheel += event->amount; break;
    case SSC_EVENT_FOCUS_LOST: lose_focus(input); break;
    case SSC_EVENT_TOUCH: break;
    default: ssc_gamepad_event(event);
    }
}

bool ssc_key(int32_t key, SscButtonQuery query) {
    return ssc_button_is(&ssc_input()->keys[key], query);
}

// Text may be split between events in mid-character, so it is validated only as a whole.
SscString ssc_typed_text(void) {
    Input *input = ssc_input();
    input->typing_until = input->timing.now + input->timing.step + TYPING_SECONDS;
    SscString typed = amounts_due().typed;
    return typed.length > 0 ? ssc_string_new(typed.bytes, typed.length) : (SscString){"", 0};
}

bool ssc_mouse_button(int32_t button, SscButtonQuery query) {
    return ssc_button_is(&ssc_input()->mouse_buttons[button], query);
}

ssc_vec2 ssc_mouse_position(void) {
    return ssc_input()->mouse;
}

ssc_vec2 ssc_mouse_delta(void) {
    return amounts_due().mouse_delta;
}

double ssc_mouse_wheel(void) {
    return amounts_due().wheel;
}

void ssc_show_cursor(bool shown) {
    Input *input = ssc_input();
    input->cursor_changed |= input->cursor_hidden == shown;
    input->cursor_hidden = !shown;
}

void ssc_capture_mouse(bool captured) {
    Input *input = ssc_input();
    input->cursor_changed |= input->mouse_captured != captured;
    input->mouse_captured = captured;
}
