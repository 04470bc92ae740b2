// A world is the state that one run of setup made. Versions of the code come and go in it.
#pragma once

#include "core/context.h"
#include "core/orbit.h"
#include "gpu/recipe.h"
#include "gpu/settings.h"
#include "ssc/live.h"

typedef struct SscKept {
    uint64_t key; // or a function's lineage
    union {
        void *memory;            // of a variable
        const char *fingerprint; // of a function
    };
    struct SscKept *next;
} SscKept;

typedef struct {
    SscKept *variables;

    // What its setup depended on.
    const char *setup_fingerprint;
    SscKept *called_by_setup;
    uint32_t file_changes;

    // Its share of the runtime's state, while another world runs.
    SscSettings settings;
    ssc_vec4 clear_color;
    SscBound bound;
    SscClosure frame;
    const SscSavedCamera *camera; // NULL in a new world
    int32_t samples;
    bool srgb, keeps_escape, cursor_hidden, mouse_captured;
} SscWorld;

SscWorld *ssc_world_new(const SscLiveModule *module, uint32_t file_changes);

// Gives a module's variables their memory.
void ssc_world_attach(SscWorld *world, SscLiveModule *module);

// Call when the module's setup has made the world.
void ssc_world_note_setup(SscWorld *world, const SscLiveModule *module);

// Why a module cannot go on in this world, or NULL if it can.
const char *ssc_world_conflict(const SscWorld *world, const SscLiveModule *module,
                               uint32_t file_changes);

// `from` may be NULL.
void ssc_world_switch(SscWorld *from, const SscWorld *to);

// NULL if the module has no such function.
const SscLiveFunction *ssc_live_function(const SscLiveModule *module, uint64_t lineage);
