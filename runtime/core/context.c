// A context's life, and the one way out of running code: ssc_protect and ssc_escape.
#include "core/context.h"

#include "core/orbit.h"
#include "os/process.h"

#include <gc.h>
#include <stdlib.h>

SscContext *ssc;

// What is left when recursion is stopped, for the libraries that are called and for the frame in
// progress, in which one value may take half a megabyte.
static size_t margin_of(size_t size) {
    size_t least = size / 4 < 512 << 10 ? size / 4 : 512 << 10;
    return size / 9 > least ? size / 9 : least;
}

static uintptr_t find_stack_limit(void) {
    SscStack stack = ssc_os_thread_stack();
    if (!stack.lowest) return 0;
    size_t used = stack.size < SSC_STACK_SIZE ? stack.size : SSC_STACK_SIZE;
    return stack.lowest + (stack.size - used) + margin_of(used);
}

SscRuntime *ssc_runtime_open(const SscProgram *program, const SscOptions *options) {
    SscRuntime *runtime = GC_malloc_uncollectable(sizeof *runtime);
    if (!runtime) abort();
    runtime->program = program;
    if (options) runtime->options = *options;
    if (!runtime->options.headless) runtime->random = ssc_os_random_seed();

    ssc = &runtime->shared;
    ssc->epoch = 1;
    ssc->stack_limit = find_stack_limit();
    ssc->clock = runtime->options.time;
    ssc_default_view();
    return runtime;
}

void ssc_runtime_close(SscRuntime *runtime) {
    for (int id = SSC_SLOT_COUNT - 1; id >= 0; id--) {
        SscSlot *slot = &runtime->slots[id];
        if (slot->close) slot->close(slot->state);
        *slot = (SscSlot){0};
    }
    ssc = NULL;
    GC_free(runtime);
}

void *ssc_slot(SscSlotId id, size_t size, void (*close)(void *state)) {
    SscSlot *slot = &ssc_runtime()->slots[id];
    if (!slot->state) *slot = (SscSlot){ssc_allocate(size), close};
    return slot->state;
}

SscOutcome ssc_protect(void (*code)(void)) {
    SscRuntime *runtime = ssc_runtime();
    jmp_buf *outer = runtime->escape;
    jmp_buf here;
    SscOutcome outcome;
    runtime->escape = &here;
    ssc_steady_changed();
    switch (setjmp(here)) {
    case 0:
        code();
        outcome = SSC_FINISHED;
        break;
    case SSC_EXITED: outcome = SSC_EXITED; break;
    default: outcome = SSC_FAULTED;
    }
    runtime->escape = outer;
    runtime->undo = NULL;
    return outcome;
}

void ssc_restore_on_fault(void *variable, size_t size) {
    SscRuntime *runtime = ssc_runtime();
    for (const SscUndo *undo = runtime->undo; undo; undo = undo->next)
        if (undo->variable == variable) return;
    SscUndo *undo = ssc_allocate(sizeof *undo + size);
    *undo = (SscUndo){runtime->undo, variable, size};
    ssc_copy_bits(undo->value, variable, size);
    runtime->undo = undo;
}

void ssc_escape(SscOutcome outcome) {
    for (const SscUndo *undo = ssc_runtime()->undo; undo; undo = undo->next)
        ssc_copy_bits(undo->variable, undo->value, undo->size);
    if (!ssc_runtime()->escape) abort(); // code was run outside ssc_protect
    longjmp(*ssc_runtime()->escape, (int)outcome);
}
