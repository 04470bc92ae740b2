#include "reload/world.h"

#include "frame/frame.h"
#include "gpu/gpu.h"
#include "gpu/target.h"
#include "input/state.h"

#include <string.h>

SscWorld *ssc_world_new(const SscLiveModule *module, uint32_t file_changes) {
    SscWorld *world = ssc_allocate(sizeof *world);
    world->setup_fingerprint = module->texts[module->setup_fingerprint];
    world->file_changes = file_changes;
    world->settings = ssc_default_settings(ssc_screen());
    world->clear_color.w = 1;
    return world;
}

static SscKept *add(SscKept **list, uint64_t key) {
    SscKept *kept = ssc_allocate(sizeof *kept);
    *kept = (SscKept){.key = key, .next = *list};
    return *list = kept;
}

static SscKept *find(SscKept *list, uint64_t key) {
    while (list && list->key != key)
        list = list->next;
    return list;
}

void ssc_world_attach(SscWorld *world, SscLiveModule *module) {
    for (SscLiveVariable *variable = module->variables; variable->pointer; variable++) {
        SscKept *kept = find(world->variables, variable->key);
        variable->is_new = !kept;
        if (!kept) {
            kept = add(&world->variables, variable->key);
            kept->memory = ssc_allocate(variable->size);
        }
        *(void **)variable->pointer = kept->memory;
    }
}

// Which function values setup calls cannot be told from its code, only from running it.
void ssc_world_note_setup(SscWorld *world, const SscLiveModule *module) {
    for (const SscLiveFunction *function = module->functions; function->code; function++)
        if (function->was_called)
            add(&world->called_by_setup, function->lineage)->fingerprint =
                module->texts[function->fingerprint];
}

const SscLiveFunction *ssc_live_function(const SscLiveModule *module, uint64_t lineage) {
    for (const SscLiveFunction *function = module->functions; function->code; function++)
        if (function->lineage == lineage) return function;
    return NULL;
}

const char *ssc_world_conflict(const SscWorld *world, const SscLiveModule *module,
                               uint32_t file_changes) {
    if (file_changes != world->file_changes) return "an asset or a C file changed";
    if (strcmp(module->texts[module->setup_fingerprint], world->setup_fingerprint) != 0)
        return "its code or a type changed";
    for (const SscKept *called = world->called_by_setup; called; called = called->next) {
        const SscLiveFunction *function = ssc_live_function(module, called->key);
        if (!function || strcmp(module->texts[function->fingerprint], called->fingerprint) != 0)
            return "a function that it calls changed";
    }
    return NULL;
}

static void leave(SscWorld *world, const SscGpu *gpu) {
    world->bound = gpu->bound;
    world->bound.recipe = NULL;
    world->settings = gpu->settings;
    world->clear_color = gpu->clear_color;
    world->frame = ssc_runtime()->frame;
    world->camera = ssc_orbit_save();
    world->samples = gpu->screen->samples;
    world->srgb = gpu->screen->srgb;
    world->keeps_escape = ssc_frames()->keeps_escape;
    world->cursor_hidden = ssc_input()->cursor_hidden;
    world->mouse_captured = ssc_input()->mouse_captured;
}

static void enter(const SscWorld *world, SscGpu *gpu) {
    ssc_set_antialiasing(world->samples);
    ssc_set_srgb_screen(world->srgb);
    gpu->bound = world->bound;
    gpu->settings = world->settings;
    gpu->clear_color = world->clear_color;
    ssc_settings_target_changed(gpu);
    ssc_runtime()->frame = world->frame;
    ssc_orbit_restore(world->camera);
    ssc_set_escape_quits(!world->keeps_escape);
    ssc_show_cursor(!world->cursor_hidden);
    ssc_capture_mouse(world->mouse_captured);
}

void ssc_world_switch(SscWorld *from, const SscWorld *to) {
    SscGpu *gpu = ssc_gpu();
    ssc_batch_close(gpu);
    if (from) leave(from, gpu);
    enter(to, gpu);
}
