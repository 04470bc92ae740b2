// The state of the GPU part, which decides what goes to the device, and when. A draw passes
// through:
//
//   bind.c     the pair bound last, its pieces and their values
//   recipe.c   one flat table of inputs for that pair, its choices and its pieces
//   batch.c    draws that differ only in values wait here, to go as one
//   mix.c      short batches of unlike draws become one; mix.h has their way from there
//   program.c  a linked program for a recipe and the values that vary, from glsl.c's text
//   submit.c   the device's calls that draw a batch
//
// alpha.h says how textures keep their alpha.
//
// Arrays, textures and targets reach GL only when no waiting draw reads them. So a batch never sees
// a later change.
#pragma once

#include "core/context.h"
#include "device/device.h"
#include "gpu/batch.h"
#include "gpu/list.h"
#include "gpu/pass.h"
#include "gpu/pool.h"
#include "gpu/recipe.h"
#include "gpu/settings.h"
#include "gpu/shelf.h"

// From the environment's SSC_JOIN.
typedef enum { SSC_JOIN_BY_COST, SSC_JOIN_ALWAYS, SSC_JOIN_NEVER } SscJoining;

struct SscGpu {
    SscBound bound;
    SscPending pending;
    SscSettings settings;
    uint64_t settings_version; // counts changes to `settings`, and to targets' sizes
    SscDemands demands;        // of the batch whose settings the device has
    SscDevice device;

    SscArray *saved_settings; // the stack of push_state
    SscTarget *screen;
    ssc_vec4 clear_color;
    bool clear_due;   // a frame's clear waits for the first use of the screen
    uint64_t resizes; // counts changes of a texture's size, after which targets are built again

    // The target whose textures are already marked as drawn to, or NULL.
    SscTarget *marked;
    SscWriting writing; // of the last draw to it, for which its alpha is ready
    unsigned finish;    // that such a draw needs

    bool in_frame;
    struct SscScreenshot *screenshots; // to write when the frame ends

    uint64_t serials;     // for identities that are never reused, as GL's names are
    SscGlObject *scratch; // a framebuffer, for reading and clearing textures
    SscRecipes recipes;
    SscStreams streams;

    // For mixed batches.
    SscMix *mix;
    struct SscJoint *joints; // the latest first
    SscLosses unjoined;
    SscJoining joining;
    SscPool pool;
    SscShelves shelves;
    SscLists lists;

    SscPasses passes;
    struct SscVertexArray *bare_arrays; // for draws that have no array to keep theirs
    SscTexture *white, *white_cube;     // stand in for absent textures
    SscArray *zeros;                    // stands in for absent arrays
    SscArray *edges;                    // of the last wireframe that was drawn as lines
    struct SscProbe *probe;             // while shaders print
    struct SscHostState *host;          // of the program that embeds this one
};

SscGpu *ssc_gpu_new(void);

// The state. GL may not have started yet.
static inline SscGpu *ssc_gpu(void) {
    SscGpu *gpu = ssc_runtime()->slots[SSC_SLOT_GPU].state;
    return gpu ? gpu : ssc_gpu_new();
}

static inline SscDevice *ssc_device(void) {
    return &ssc_gpu()->device;
}

// Whether they are those of the waiting batch.
static inline bool ssc_settings_are_unchanged(const SscGpu *gpu) {
    return gpu->settings_version == gpu->pending.settings_version ||
           ssc_same_words(&gpu->settings, &gpu->pending.settings, sizeof gpu->settings / 4);
}

// The state, with GL started and no draws waiting.
SscGpu *ssc_gpu_flushed(void);

// Goes back to a cleared screen. The settings that outlast a frame stay.
void ssc_gpu_begin_frame(void);

// Sends what waits, prints what a probe found, and deletes the GL objects whose handles have died.
void ssc_gpu_end_frame(void);

// After a fault has cut a frame short: drops the waiting draws and the saved settings.
void ssc_gpu_recover(void);

// Drops every pointer to the program's shaders, before its code is unloaded.
void ssc_gpu_forget_shaders(void);
