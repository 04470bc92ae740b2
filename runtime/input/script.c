// Reads `--input` text: on each line a frame, a command and its words. The first mistake is noted
// in the script and ends the reading; until then every `take_` function returns something usable.
#include "input/script.h"
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_FRAME = 1000000000, FARTHEST = 1000000, LONGEST_WORD = 63 };

typedef struct {
    InputScript script;
    const char *at, *line_end;
    long line, frame;
    char word[LONGEST_WORD + 1]; // the one taken last

    ssc_vec2 mouse;
    bool mouse_placed;
} Reader;

// In the order of the library's enums.
#define NAME(key) #key,
static const char *const keys[] = {SSC_KEYS(NAME) NULL};
static const char *const mouse_buttons[] = {"Left", "Middle", "Right", "Back", "Forward", NULL};
static const char *const pad_controls[] = {
    // clang-format off
    "A", "B", "X", "Y", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder",
    "RightShoulder", "Up", "Down", "Left", "Right",
    "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger", NULL,
    // clang-format on
};
enum { FIRST_AXIS = SSC_PAD_BUTTON_COUNT };

SSC_PRINTF(2) static void reject(Reader *reader, const char *format, ...) {
    if (reader->script.error_line) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->script.error, sizeof reader->script.error, format, arguments);
    va_end(arguments);
    reader->script.error_line = reader->line;
}

static void expected(Reader *reader, const char *what) {
    if (reader->word[0])
        reject(reader, "expected %s, but found `%s`", what, reader->word);
    else
        reject(reader, "expected %s, but the line ends", what);
}

static void add(Reader *reader, SscEvent event) {
    InputScript *script = &reader->script;
    if (script->count == script->capacity) {
        size_t capacity = script->capacity * 2 + 16;
        ScriptedEvent *events = realloc(script->events, capacity * sizeof *events);
        if (!events) {
            reject(reader, "out of memory");
            return;
        }
        script->events = events;
        script->capacity = capacity;
    }
    script->events[script->count++] = (ScriptedEvent){reader->frame, event};
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool line_is_done(Reader *reader) {
    while (reader->at < reader->line_end && is_blank(*reader->at))
        reader->at++;
    return reader->at == reader->line_end || *reader->at == '#';
}

// The word is "" at the end of the line.
static const char *take_word(Reader *reader) {
    size_t length = 0;
    if (!line_is_done(reader))
        while (reader->at < reader->line_end && !is_blank(*reader->at) && length < LONGEST_WORD)
            reader->word[length++] = *reader->at++;
    reader->word[length] = '\0';
    if (length == LONGEST_WORD) reject(reader, "the word `%s…` is too long", reader->word);
    return reader->word;
}

static double take_number(Reader *reader, const char *what, double least, double most) {
    char *end = NULL;
    double number = strtod(take_word(reader), &end);
    if (reader->word[0] && !*end && number >= least && number <= most) return number;
    expected(reader, what);
    return least;
}

static int take_whole(Reader *reader, const char *what, int least, int most) {
    double number = take_number(reader, what, least, most);
    if (number != (int)number) expected(reader, what);
    return (int)number;
}

static int take_choice(Reader *reader, const char *what, const char *const *choices) {
    take_word(reader);
    for (int i = 0; choices[i]; i++)
        if (ssc_same_word(reader->word, choices[i])) return i;
    expected(reader, what);
    return 0;
}

// Reads `down`, `up` or nothing, which means both, and adds the events.
static void take_action(Reader *reader, void (*press)(Reader *, int, bool), int button) {
    static const char *const actions[] = {"down", "up", NULL};
    bool both = line_is_done(reader);
    bool down = both || take_choice(reader, "`down` or `up`", actions) == 0;
    press(reader, button, down);
    if (both) press(reader, button, false);
}

static void press_key(Reader *reader, int key, bool down) {
    add(reader, (SscEvent){SSC_EVENT_KEY, key, .down = down, .is_escape = key == SSC_KEY_Escape});
}

static void read_key(Reader *reader) {
    int key = take_choice(reader, "the name of a key, such as `W`, `Space` or `Digit1`", keys);
    take_action(reader, press_key, key);
}

static void read_move(Reader *reader) {
    int x = take_whole(reader, "x in whole pixels", -FARTHEST, FARTHEST);
    int y = take_whole(reader, "y in whole pixels", -FARTHEST, FARTHEST);
    ssc_vec2 to = {(float)x, (float)y}, from = reader->mouse_placed ? reader->mouse : to;
    add(reader,
        (SscEvent){SSC_EVENT_MOUSE_MOVE, .position = to, .motion = {to.x - from.x, to.y - from.y}});
    reader->mouse = to;
    reader->mouse_placed = true;
}

static void press_mouse(Reader *reader, int button, bool down) {
    add(reader,
        (SscEvent){SSC_EVENT_MOUSE_BUTTON, button, .down = down, .position = reader->mouse});
}

static void read_mouse(Reader *reader) {
    int button =
        take_choice(reader, "`Left`, `Middle`, `Right`, `Back` or `Forward`", mouse_buttons);
    take_action(reader, press_mouse, button);
}

static void read_click(Reader *reader) {
    read_move(reader);
    press_mouse(reader, SSC_MOUSE_LEFT, true);
    press_mouse(reader, SSC_MOUSE_LEFT, false);
}

static void read_wheel(Reader *reader) {
    double turn = take_number(reader, "a number of notches", -FARTHEST, FARTHEST);
    add(reader, (SscEvent){SSC_EVENT_WHEEL, .amount = (float)turn});
}

// The text runs from the first quote to the line's last, so it needs no escapes.
static void read_text(Reader *reader) {
    bool opens = !line_is_done(reader) && *reader->at == '"';
    const char *end = opens ? reader->line_end - 1 : reader->at;
    while (end > reader->at && *end != '"')
        end--;
    if (end == reader->at) {
        reject(reader, "expected text between double quotes");
        return;
    }
    const ptrdiff_t most = sizeof((SscEvent *)NULL)->text - 1;
    for (const char *at = reader->at + 1; at < end; at += most) {
        SscEvent event = {.kind = SSC_EVENT_TEXT};
        memcpy(event.text, at, end - at < most ? end - at : most);
        add(reader, event);
    }
    reader->at = end + 1;
}

static void press_pad(Reader *reader, int pad_and_button, bool down) {
    add(reader, (SscEvent){SSC_EVENT_PAD_BUTTON, pad_and_button % FIRST_AXIS,
                           ssc_replayed_pad(pad_and_button / FIRST_AXIS), .down = down});
}

static void read_pad(Reader *reader) {
    int pad = take_whole(reader, "a gamepad's number, from 0 to 7", 0, SSC_PAD_COUNT - 1);
    int control = take_choice(reader, "a button or axis, such as `A` or `LeftX`", pad_controls);
    if (control < FIRST_AXIS) {
        take_action(reader, press_pad, pad * FIRST_AXIS + control);
        return;
    }
    double value = control - FIRST_AXIS < SSC_FIRST_TRIGGER
                       ? take_number(reader, "a number from -1 to 1", -1, 1)
                       : take_number(reader, "a number from 0 to 1", 0, 1);
    value = (int)(value * INT16_MAX) / (double)INT16_MAX; // as fine as a real pad's
    add(reader, (SscEvent){SSC_EVENT_PAD_AXIS, control - FIRST_AXIS, ssc_replayed_pad(pad),
                           .amount = value});
}

static void read_touch(Reader *reader) {
    static const char *const lifts[] = {"up", NULL};
    int finger = take_whole(reader, "a finger's number, from 0 to 9", 0, 9);
    int x = take_whole(reader, "x in whole pixels", -FARTHEST, FARTHEST);
    int y = take_whole(reader, "y in whole pixels", -FARTHEST, FARTHEST);
    bool down = line_is_done(reader) || take_choice(reader, "`up`", lifts) != 0;
    add(reader,
        (SscEvent){SSC_EVENT_TOUCH, -1 - finger, .down = down, .position = {(float)x, (float)y}});
}

static void read_quit(Reader *reader) {
    add(reader, (SscEvent){.kind = SSC_EVENT_QUIT});
}

static void read_line(Reader *reader) {
    static const char *const commands[] = {"key",  "move",  "mouse", "click", "wheel",
                                           "text", "touch", "pad",   "quit",  NULL};
    static void (*const readers[])(Reader *) = {read_key,   read_move,  read_mouse,
                                                read_click, read_wheel, read_text,
                                                read_touch, read_pad,   read_quit};
    if (memchr(reader->at, '\0', reader->line_end - reader->at))
        reject(reader, "this line holds a zero byte; save the file as UTF-8 text");
    if (line_is_done(reader)) return;
    long frame = take_whole(reader, "a frame's number", 0, LAST_FRAME);
    if (frame < reader->frame)
        reject(reader, "frame %ld comes after frame %ld; put the lines in order", frame,
               reader->frame);
    reader->frame = frame;
    readers[take_choice(reader, "key, move, mouse, click, wheel, text, touch, pad or quit",
                        commands)](reader);
    if (take_word(reader)[0]) expected(reader, "the end of the line");
}

InputScript ssc_input_script_read(const char *text, size_t length) {
    const char *end = text + length;
    Reader reader = {.at = text};
    while (reader.at < end && !reader.script.error_line) {
        const char *stop = reader.at;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        reader.line++;
        reader.line_end = stop;
        read_line(&reader);
        if (end - stop > 1 && memcmp(stop, "\r\n", 2) == 0) stop++;
        reader.at = stop < end ? stop + 1 : end;
    }
    if (reader.script.error_line) ssc_input_script_free(&reader.script);
    return reader.script;
}

void ssc_input_script_free(InputScript *script) {
    free(script->events);
    script->events = NULL;
    script->count = script->capacity = 0;
}
