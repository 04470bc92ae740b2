// The text of an `--input` file, read into events. lang-spec/input.md gives the format.
// This touches no file, context or platform, so that it can be fuzzed by itself.
#pragma once

#include "platform/events.h"

typedef struct {
    long frame;
    SscEvent event;
} ScriptedEvent;

typedef struct {
    ScriptedEvent *events; // in the order of their frames
    size_t count, capacity;

    long error_line; // 0 if the text is sound; otherwise there are no events
    char error[256];
} InputScript;

InputScript ssc_input_script_read(const char *text, size_t length);
void ssc_input_script_free(InputScript *script);

// Real devices have ids from 0 up, so replayed pads take the negative ones. This maps a pad's
// number to its id, and back.
static inline int ssc_replayed_pad(int number_or_id) {
    return -1 - number_or_id;
}
