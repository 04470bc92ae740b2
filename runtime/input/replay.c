// Plays the events of `--input`, each in its frame.
#include "assets/asset.h"
#include "input/state.h"

#include <stdio.h>

bool ssc_replay_open(const char *path) {
    SscAsset file = ssc_asset_as_utf8(ssc_asset_find(path, false));
    if (!file.bytes) {
        fprintf(stderr, "%s: error: cannot read this input file: %s\n", path, file.problem);
        return false;
    }
    InputScript *script = &ssc_input()->replay;
    *script = ssc_input_script_read((const char *)file.bytes, file.size);
    if (script->error_line)
        fprintf(stderr, "%s:%ld: error: %s\n", path, script->error_line, script->error);
    return !script->error_line;
}

bool ssc_replay_next(SDL_Event *event) {
    Input *input = ssc_input();
    if (input->replayed == input->replay.count) return false;
    const ScriptedEvent *next = &input->replay.events[input->replayed];
    if (next->frame >= input->timing.frame) return false;
    input->replayed++;
    *event = next->event;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        event->key.keysym.sym = SDL_GetKeyFromScancode(event->key.keysym.scancode);
    return true;
}
