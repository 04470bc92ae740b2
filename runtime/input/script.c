// Reads `--input` text: on each line a frame, a command and its words. The first mistake is noted
// in the script and ends the reading; until then every `take_` function returns something usable.
#include "input/script.h"
#include "core/text.h"
#include "input/keys.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_FRAME = 1000000000, FARTHEST = 1000000, LAST_PAD = 7, LONGEST_WORD = 63 };

typedef struct {
    InputScript script;
    const char *at, *line_end;
    long line, frame;
    char word[LONGEST_WORD + 1]; // the one taken last

    int mouse_x, mouse_y;
    bool mouse_placed;
} Reader;

// In the order of the library's enums, which is also SDL's.
static const char *const mouse_buttons[] = {"Left", "Middle", "Right", "Back", "Forward", NULL};
static const char *const pad_controls[] = {
    // clang-format off
    "A", "B", "X", "Y", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder",
    "RightShoulder", "Up", "Down", "Left", "Right",
    "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger", NULL,
    // clang-format on
};
enum { FIRST_AXIS = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1 };

__attribute__((format(printf, 2, 3))) static void reject(Reader *reader, const char *format, ...) {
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

static void add(Reader *reader, SDL_Event event) {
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

static void press_key(Reader *reader, int scancode, bool down) {
    add(reader, (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                    .state = down,
                                    .keysym.scancode = scancode}});
}

static void read_key(Reader *reader) {
    const SscKey *key = ssc_keys;
    take_word(reader);
    while (key->name && !ssc_same_word(key->name, reader->word))
        key++;
    if (!key->name) expected(reader, "the name of a key, such as `W`, `Space` or `Digit1`");
    take_action(reader, press_key, key->scancode);
}

static void read_move(Reader *reader) {
    int x = take_whole(reader, "x in whole pixels", -FARTHEST, FARTHEST);
    int y = take_whole(reader, "y in whole pixels", -FARTHEST, FARTHEST);
    add(reader, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                       .x = x,
                                       .y = y,
                                       .xrel = reader->mouse_placed ? x - reader->mouse_x : 0,
                                       .yrel = reader->mouse_placed ? y - reader->mouse_y : 0}});
    reader->mouse_x = x;
    reader->mouse_y = y;
    reader->mouse_placed = true;
}

static void press_mouse(Reader *reader, int button, bool down) {
    add(reader, (SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                       .button = button,
                                       .state = down,
                                       .x = reader->mouse_x,
                                       .y = reader->mouse_y}});
}

static void read_mouse(Reader *reader) {
    int button =
        take_choice(reader, "`Left`, `Middle`, `Right`, `Back` or `Forward`", mouse_buttons);
    take_action(reader, press_mouse, SDL_BUTTON_LEFT + button);
}

static void read_click(Reader *reader) {
    read_move(reader);
    press_mouse(reader, SDL_BUTTON_LEFT, true);
    press_mouse(reader, SDL_BUTTON_LEFT, false);
}

static void read_wheel(Reader *reader) {
    double turn = take_number(reader, "a number of notches", -FARTHEST, FARTHEST);
    add(reader, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)turn}});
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
    for (const char *at = reader->at + 1; at < end; at += SDL_TEXTINPUTEVENT_TEXT_SIZE - 1) {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT, .text = {0}}};
        memcpy(event.text.text, at, SDL_min(end - at, SDL_TEXTINPUTEVENT_TEXT_SIZE - 1));
        add(reader, event);
    }
    reader->at = end + 1;
}

static void press_pad(Reader *reader, int pad_and_button, bool down) {
    add(reader,
        (SDL_Event){.cbutton = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                .which = ssc_replayed_pad(pad_and_button / FIRST_AXIS),
                                .button = pad_and_button % FIRST_AXIS,
                                .state = down}});
}

static void read_pad(Reader *reader) {
    int pad = take_whole(reader, "a gamepad's number, from 0 to 7", 0, LAST_PAD);
    int control = take_choice(reader, "a button or axis, such as `A` or `LeftX`", pad_controls);
    if (control < FIRST_AXIS) {
        take_action(reader, press_pad, pad * FIRST_AXIS + control);
        return;
    }
    double value = control - FIRST_AXIS < SDL_CONTROLLER_AXIS_TRIGGERLEFT
                       ? take_number(reader, "a number from -1 to 1", -1, 1)
                       : take_number(reader, "a number from 0 to 1", 0, 1);
    add(reader, (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                      .which = ssc_replayed_pad(pad),
                                      .axis = control - FIRST_AXIS,
                                      .value = (Sint16)(value * SDL_JOYSTICK_AXIS_MAX)}});
}

static void read_quit(Reader *reader) {
    add(reader, (SDL_Event){.quit = {.type = SDL_QUIT}});
}

static void read_line(Reader *reader) {
    static const char *const commands[] = {"key",  "move", "mouse", "click", "wheel",
                                           "text", "pad",  "quit",  NULL};
    static void (*const readers[])(Reader *) = {read_key,   read_move, read_mouse, read_click,
                                                read_wheel, read_text, read_pad,   read_quit};
    if (memchr(reader->at, '\0', reader->line_end - reader->at))
        reject(reader, "this line holds a zero byte; save the file as UTF-8 text");
    if (line_is_done(reader)) return;
    long frame = take_whole(reader, "a frame's number", 0, LAST_FRAME);
    if (frame < reader->frame)
        reject(reader, "frame %ld comes after frame %ld; put the lines in order", frame,
               reader->frame);
    reader->frame = frame;
    readers[take_choice(reader, "key, move, mouse, click, wheel, text, pad or quit", commands)](
        reader);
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
