// All the state of one running program. The runtime has no other, so a process can hold several
// programs: it points `ssc` at one before running its code.
//
// The core knows nothing of windows or sound. Each optional part keeps its state in a slot, and
// ssc_render installs the frame loop, so a program links only the parts that it reaches.
#pragma once

#include "ssc.h"

#include <setjmp.h>

// The most that a program uses. A ninth is a margin, which leaves just under 64 MB:
// AddressSanitizer cannot follow a jump out of more.
enum { SSC_STACK_SIZE = 143 << 19 };

// The step of the first frame, and of every headless one.
#define SSC_USUAL_FRAME_SECONDS (1.0 / 60)

typedef enum { SSC_COMPUTE_ANYWHERE, SSC_COMPUTE_ON_CPU, SSC_COMPUTE_ON_GPU } SscComputeChoice;

typedef struct {
    bool headless, stats, notices;
    long frames;            // 0 for no limit
    int width, height;      // 0 unless given
    double time;            // the clock at the first frame, in milliseconds
    const char *screenshot; // these three are NULL unless given
    const char *record;     // the folder that gets every frame
    const char *input;
    bool probe;
    int probe_x, probe_y;
    SscComputeChoice compute;
    int round_axes;   // how many numbers --round gave
    int32_t round[2]; // those, the last first
    char **arguments; // the program's own
    int argument_count;
} SscOptions;

// Slots are closed from the last to the first, so the window outlives the GL objects.
typedef enum {
    SSC_SLOT_WINDOW,
    SSC_SLOT_GPU,
    SSC_SLOT_PASSES,
    SSC_SLOT_GPU_PASSES,
    SSC_SLOT_FRAMES,
    SSC_SLOT_CAMERA,
    SSC_SLOT_GAMEPADS,
    SSC_SLOT_INPUT,
    SSC_SLOT_TEXT,
    SSC_SLOT_SOUND,
    SSC_SLOT_PROFILER,
    SSC_SLOT_COUNT,
} SscSlotId;

typedef struct {
    void *state; // scanned by the collector
    void (*close)(void *state);
} SscSlot;

// Why a batch of draws ends. lang-spec/performance.md explains them.
typedef enum {
    SSC_GOES_ON,
    SSC_END_UNLIKE,
    SSC_END_LARGE,
    SSC_END_WHOLE_ARRAY,
    SSC_END_SETTING,
    SSC_END_WRITE,
    SSC_END_STEADY,
    SSC_END_FULL,
    SSC_END_FLUSH,
    SSC_ENDS,
} SscEnd;

// What --stats reports. The GPU part keeps those before `frames` current.
typedef struct {
    long gl_objects, draws, gl_draws;
    long batch_ends[SSC_ENDS];
    double bytes_uploaded, bytes_read_back; // of arrays
    long frames;
    long collections;         // after the first frame
    double collection_ms_max; // the longest of those
    SscArray *frame_times;    // of Float32; kept only for --stats
} SscStats;

// A place in a string. It is kept, so that walking through the string is linear.
typedef struct {
    SscString text;
    ptrdiff_t count, index, offset; // its characters; one of them; where that one starts
} SscCursor;

// The cursors of long strings, by their addresses. The table keeps no string alive, and so is good
// only until the next collection.
typedef struct {
    SscCursor *table;
    size_t size, used;
    size_t collection;     // before it was started
    SscString latest_text; // kept alive
    SscCursor *latest;
} SscCursors;

// What a variable is to hold again if a fault cuts the running code short.
typedef struct SscUndo {
    struct SscUndo *next;
    void *variable;
    size_t size;
    char value[];
} SscUndo;

typedef enum { SSC_FINISHED, SSC_FAULTED, SSC_EXITED } SscOutcome;

// How ssc_main runs the frames after setup.
typedef struct {
    int (*repeat)(bool (*step)(void), int (*finish)(void));
    void (*next_frame)(void);
} SscLoop;

typedef struct {
    SscContext shared; // first, so that `ssc` points at the whole
    const SscProgram *program;
    SscOptions options;

    SscClosure frame;                           // the code that `render` named last
    const SscLoop *loop;                        // NULL until then
    bool quitting;                              // this frame is the last
    SscOutcome outcome;                         // of setup, or of the latest frame
    uint64_t (*lineage_of)(void (*code)(void)); // under live reload, where code has many addresses
    bool screenshot_saved;
    SscSlot slots[SSC_SLOT_COUNT];
    SscStats stats;
    void (*note_gpu_time)(SscSite draw, SscSite shader, double seconds); // under --profile

    jmp_buf *escape; // the fault hook: where the innermost ssc_protect goes on
    SscUndo *undo;
    char fault[2048]; // the last fault, as "file:line:column: error: …"
    int exit_status;  // as given to `exit`
    uint64_t random;  // the generator's state
    SscCursor short_cursor;
    SscCursors cursors;
    char *string_block; // short strings are cut from its end
    size_t string_room;
    size_t pressure, pressure_since; // bytes taken outside the heap; the collection before them
    double collection_started;       // in seconds
    bool is_collecting;
} SscRuntime;

static inline SscRuntime *ssc_runtime(void) {
    return (SscRuntime *)ssc;
}

// A number that tells a closure's function from all others.
static inline uint64_t ssc_function_identity(const SscClosure *closure) {
    const SscRuntime *runtime = ssc_runtime();
    return runtime->lineage_of ? runtime->lineage_of(closure->code) : (uintptr_t)closure->code;
}

// Makes a context, and makes it current. The heap must have been started.
// NULL options stand for the defaults.
SscRuntime *ssc_runtime_open(const SscProgram *program, const SscOptions *options);

// Closes the slots and frees the context, which must be current.
void ssc_runtime_close(SscRuntime *runtime);

// Runs `code`. A fault or `exit` inside it ends the call, and prints nothing.
//
// It starts a new steady epoch. A program's code is entered only through here, once for each frame
// at least, so the runtime need not announce what it writes before that code starts or after it
// ends.
SscOutcome ssc_protect(void (*code)(void));

// Ends the innermost ssc_protect.
_Noreturn void ssc_escape(SscOutcome outcome);

// The state in a slot. The first call makes `size` zeroed bytes, and notes `close`, if not NULL.
void *ssc_slot(SscSlotId id, size_t size, void (*close)(void *state));

// The frame loop calls this after each frame, with the time that it took.
void ssc_frame_finished(double milliseconds);

// Under --profile, the GPU's work is timed in these frames, which slows them. Setup counts as 0.
static inline bool ssc_is_timed_on_gpu(long frame) {
    return frame == 0 || frame % 8 == 7;
}
