// Plays the events of `--input`, each in its frame.
#include "core/bytes.h"
#include "input/state.h"

#include <stdio.h>
#include <string.h>

static bool read_script(const char *path) {
    SscBytes file;
    SscString text = {"", 0};
    int error = ssc_read_bytes(path, &file, NULL);
    const char *problem = error ? strerror(error) : ssc_as_text(file, &text, NULL);
    if (problem) {
        fprintf(stderr, "%s: error: cannot read this input file: %s\n", path, problem);
        return false;
    }
    InputScript *script = &ssc_input()->replay;
    *script = ssc_input_script_read(text.bytes, (size_t)text.length);
    if (script->error_line)
        fprintf(stderr, "%s:%ld: error: %s\n", path, script->error_line, script->error);
    return !script->error_line;
}

void ssc_replay_open(void) {
    const char *path = ssc_runtime()->options.input;
    if (!path || ssc_input()->replay_opened) return;
    if (!read_script(path)) ssc_exit(1, NULL);
    ssc_input()->replay_opened = true;
}

void ssc_replay_take_events(SscEventHandler handle) {
    Input *input = ssc_input();
    const InputScript *script = &input->replay;
    while (input->replayed < script->count &&
           script->events[input->replayed].frame < input->timing.frame)
        handle(&script->events[input->replayed++].event);
}
