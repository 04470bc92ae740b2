// Which of a function's values must be kept where the collector can see them.
#pragma once

#include "wasm/code.h"

// What is known of one instruction.
typedef struct {
    bool collects;     // it is a call that may; this is given, and the rest is found
    bool keeps_local;  // it may put an address in a local that outlives such a call
    uint8_t kept_type; // not 0 if its result may be an address, and waits on the stack during one
    int kept_depth;    // its place there
} Keeping;

// Fills in a Keeping for each instruction, and gives a flag for each parameter that must be kept.
const bool *find_what_to_keep(Arena *arena, const WasmCode *code, Keeping *keeping);
