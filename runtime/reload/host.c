// ssc-live: the whole runtime, with no program of its own. `ssc run --watch` sends it each version
// of one. To the frame loop it is an ordinary program, whose frame runs the current version's.
#include "core/orbit.h"
#include "core/print.h"
#include "frame/frame.h"
#include "gpu/gpu.h"
#include "reload/channel.h"
#include "reload/lineage.h"
#include "reload/overlay.h"
#include "reload/version.h"
#include "sound/mixer.h"

#include <stdio.h>

// Code that has run for this long is given up for a newer version. Then it looks for one this
// often.
static const double PATIENCE_SECONDS = 1, LOOK_SECONDS = 0.02;

static struct {
    SscProgram program;
    int channel;
    SscReceived latest_code;
    SscReceived waiting; // received and not yet acted on, if it has texts
    double next_look;
    SscVersion *versions;
    SscVersion *current;  // NULL while there is none that works
    SscVersion *fallback; // the last good one before it
    SscWorld *world;      // whose settings the runtime has
    bool has_run;         // the current one has finished a frame
    bool collection_due;
    SscOverlay overlay;
} host;

static bool has_window(void) {
    return ssc_runtime()->loop != NULL;
}

static void make_current(SscVersion *version) {
    host.current = version;
    host.collection_due = true;
    if (!version) return;
    if (version->world != host.world) ssc_world_switch(host.world, version->world);
    host.world = version->world;
    host.program.literal = version->module->program.literal;
    ssc_version_activate(host.versions, version);
}

static void fall_back(void) {
    const char *fault = ssc_runtime()->fault;
    host.overlay = (SscOverlay){.text = ssc_string_from_c(fault)};
    fprintf(stderr, "%s\nssc: %s\n", fault,
            host.fallback ? "back to the last good program" : "waiting for an edit");
    ssc_gpu_recover();
    make_current(host.fallback);
    host.fallback = NULL;
    host.has_run = true;
}

// Runs the current version's code. `exit` ends the session only if it has a window to close.
static bool attempt(void (*code)(void)) {
    bool had_window = has_window();
    host.next_look = ssc_stopwatch() + PATIENCE_SECONDS;
    SscOutcome outcome = ssc_protect(code);
    ssc_flush_output();

    if (outcome == SSC_EXITED && had_window) ssc_escape(SSC_EXITED);
    ssc_runtime()->exit_status = 0;
    if (outcome == SSC_FAULTED) fall_back();
    return outcome != SSC_FAULTED;
}

// Why the version must start from the beginning, or NULL.
static const char *reason_for_setup(const SscVersion *version, SscMessage message) {
    const SscVersion *running = host.current;
    if (!running) return "no program was running";
    if (!ssc_runtime()->frame.code && message.kind == SSC_MESSAGE_PROGRAM)
        return "the program had finished";
    return ssc_world_conflict(running->world, version->module, message.file_changes);
}

// Otherwise each run of setup would add its looping sounds to those of the last.
static void stop_sounds(void) {
    Mixer *mixer = ssc_runtime()->slots[SSC_SLOT_SOUND].state;
    if (mixer && mixer->open) ssc_mixer_hush(mixer);
}

static void announce(const char *reason) {
    if (!reason)
        fputs("ssc: reloaded; the state is kept\n", stderr);
    else if (host.world)
        fprintf(stderr, "ssc: reloaded; setup runs again: %s\n", reason);
}

// Without a world, it gets a new one. If it faults, it leaves no variables half made.
static void set_up(SscVersion *version, SscWorld *kept, uint32_t file_changes) {
    SscLiveModule *module = version->module;
    SscWorld *world = version->world = kept ? kept : ssc_world_new(module, file_changes);
    SscKept *earlier_variables = world->variables;
    module->keeps_state = kept != NULL;
    ssc_world_attach(world, module);
    make_current(version);
    if (!kept) stop_sounds();

    ssc_orbit_ignore_repeats(true);
    if (!attempt(module->program.setup))
        world->variables = earlier_variables;
    else if (!kept)
        ssc_world_note_setup(world, module);
    ssc_orbit_ignore_repeats(false);
}

static void start(SscVersion *version, SscMessage message) {
    const char *reason = reason_for_setup(version, message);
    if (message.kind == SSC_MESSAGE_PROGRAM) {
        announce(reason);
        if (host.current && host.has_run) host.fallback = host.current;
        host.has_run = false;
        host.overlay = (SscOverlay){0};
    }
    set_up(version, reason ? NULL : host.world, message.file_changes);
}

static SscVersion *load(const char *bytes, size_t length) {
    const char *problem = NULL;
    SscVersion *version = ssc_version_load(&host.versions, bytes, length, &problem);
    if (!version) ssc_channel_send_error(host.channel, problem);
    return version;
}

// An overlay shows that the latest edit is not what runs, so its optimized build must not either.
static void take_message(SscReceived message) {
    if (message.header.kind == SSC_MESSAGE_ERRORS) {
        host.overlay = (SscOverlay){.text = ssc_string_from_c(message.texts)};
    } else if (message.header.kind == SSC_MESSAGE_PROGRAM || !host.overlay.text.length) {
        SscVersion *version = load(host.latest_code.code, host.latest_code.header.code_length);
        if (!version) return;
        ssc_version_set_texts(version, message.texts, message.header.texts_length);
        ssc_lineage_trace(version, host.current);
        start(version, message.header);
    }
}

static bool receive(bool wait) {
    if (!ssc_channel_receive(host.channel, wait, &host.waiting)) return false;
    if (host.waiting.header.code_length) host.latest_code = host.waiting;
    return true;
}

void ssc_live_check_in(SscSite site) {
    if (ssc_stopwatch() < host.next_look) return;
    host.next_look = ssc_stopwatch() + LOOK_SECONDS;
    if (receive(false) && host.waiting.header.kind == SSC_MESSAGE_PROGRAM)
        ssc_fault(site, "this loop was still running when the program was saved again");
}

// Collecting waits for the frame after a change, so that it does not delay showing it.
static void serve(bool wait) {
    if (host.collection_due) ssc_versions_collect(&host.versions, host.current, host.fallback);
    host.collection_due = false;
    if (!host.waiting.texts && !receive(wait)) return;
    SscReceived message = host.waiting;
    host.waiting = (SscReceived){0};
    take_message(message);
}

static void run_program_frame(void) {
    ssc_run_frame_code();
    ssc_gpu_flushed(); // what is wrong with a draw may show only now
}

static void run_frame(void) {
    serve(false);
    do
        ssc_gpu_begin_frame(); // wipes what setup or a frame that faulted drew
    while (host.current && !attempt(run_program_frame));
    host.has_run = true;
    ssc_overlay_draw(&host.overlay);
}

static uint64_t lineage_of(void (*code)(void)) {
    return ssc_lineage_at(host.versions, code);
}

static void serve_until_rendering(void) {
    ssc_runtime()->lineage_of = lineage_of;
    while (!has_window())
        serve(true);
    ssc_frames()->hook = run_frame;
}

int main(int argc, char **argv) {
    host.channel = ssc_channel_open();
    if (host.channel < 0) {
        fputs("ssc-live: error: this is a part of `ssc run --watch`\n", stderr);
        return 2;
    }
    host.program = (SscProgram){.name = argv[0], .setup = serve_until_rendering};
    return ssc_main(&host.program, argc, argv);
}
