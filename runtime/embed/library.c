// Every call into a library makes its context current, catches its faults, and leaves the
// caller's context and GL state as they were.
#include "embed/library.h"

#include "core/context.h"
#include "core/heap.h"
#include "core/types.h"
#include "os/process.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc.h>
#include <stdio.h>

typedef struct SscLibraryCall {
    void (*code)(void *);
    void *arguments;
    bool uses_gl;
} SscLibraryCall;

static void run_call(void) {
    const SscLibrary *library = (const SscLibrary *)ssc_runtime()->program;
    const SscLibraryCall *call = library->call;
    if (call->uses_gl) library->gl->enter(library->load);
    call->code(call->arguments);
    if (call->uses_gl) library->gl->flush();
}

static bool refuse(SscLibrary *library, const char *reason) {
    snprintf(library->error, sizeof library->error, "%s: error: %s", library->program.name, reason);
    return false;
}

static bool conclude(SscLibrary *library, SscOutcome outcome) {
    if (outcome == SSC_EXITED) return refuse(library, "it called `exit`");
    snprintf(library->error, sizeof library->error, "%s",
             outcome == SSC_FAULTED ? ssc_runtime()->fault : "");
    return outcome == SSC_FINISHED;
}

// The collector and the check for deep recursion know of no other stack.
static bool check_stack(SscLibrary *library) {
    return (uintptr_t)__builtin_frame_address(0) - library->stack.lowest < library->stack.size ||
           refuse(library,
                  "it must be called on the thread that set it up, and not in a coroutine");
}

bool ssc_library_call(SscLibrary *library, void (*code)(void *), void *arguments, bool uses_gpu) {
    if (!library->context) return refuse(library, "it has not been set up");
    if (!check_stack(library)) return false;
    if (library->call) return refuse(library, "it cannot be called from inside itself");
    SscLibraryCall call = {code, arguments, uses_gpu && library->gl};
    SscContext *callers = ssc;
    ssc = library->context;
    library->call = &call;
    bool finished = conclude(library, ssc_protect(run_call));
    if (call.uses_gl) library->gl->leave();
    library->call = NULL;
    ssc = callers;
    return finished;
}

// Gives NULL, or why this thread cannot use the collector.
static const char *share_heap(void) {
    if (!GC_is_init_called()) ssc_heap_start_collector();
    // Unloading the collector along with a library would leak the heap, and leave its signal
    // handlers.
    ssc_os_pin_collector();
    if (!GC_thread_is_registered()) return "the garbage collector was started on another thread";
    if (!GC_get_all_interior_pointers())
        return "the host has turned off the garbage collector's interior pointers";
    return NULL;
}

static void run_setup(void *library) {
    ((SscLibrary *)library)->program.setup();
}

bool ssc_library_setup(SscLibrary *library, SscGlLoader load) {
    if (library->context) return refuse(library, "it is already set up");
    library->stack = ssc_os_thread_stack();
    if (!check_stack(library)) return false;
    const char *problem = share_heap();
    if (problem) return refuse(library, problem);
    SscContext *callers = ssc;
    library->context = &ssc_runtime_open(&library->program, NULL)->shared;
    library->load = load;
    ssc = callers;
    if (ssc_library_call(library, run_setup, library, true)) return true;
    ssc_library_shutdown(library);
    return false;
}

static void do_nothing(void *arguments) {
    (void)arguments;
}

bool ssc_library_frame(SscLibrary *library, double milliseconds) {
    return ssc_library_call(library, library->gl ? library->gl->frame : do_nothing, &milliseconds,
                            true);
}

void ssc_library_shutdown(SscLibrary *library) {
    if (!library->context || library->call) return;
    SscContext *callers = ssc;
    ssc = library->context;
    ssc_runtime_close(ssc_runtime());
    ssc = callers;
    library->context = NULL;
    library->lent = NULL;
    library->forget();
}

static bool holds_enums(const SscType *type) {
    for (int i = 0; type->fields && i < type->count; i++)
        if (holds_enums(type->fields[i].type)) return true;
    return type->kind == SSC_KIND_ENUM;
}

void ssc_library_accept(const SscType *type, void *value) {
    if (!type->fields) return;
    bool is_enum = type->kind == SSC_KIND_ENUM;
    if (is_enum && *(const uint32_t *)value >= (uint32_t)type->variant_count)
        ssc_fault(NULL, "%d is not the tag of a variant of %s", *(const int32_t *)value,
                  type->name);
    SscParts used = ssc_parts_in_use(type, value);
    for (int i = is_enum; i < type->count; i++) {
        SscField field = type->fields[i];
        if (i >= used.from && i < used.to)
            ssc_library_accept(field.type, (char *)value + field.offset);
        else
            ssc_zero_bits((char *)value + field.offset, field.type->size);
    }
}

SscArray *ssc_library_array(const SscType *element, const void *items, size_t count, SscSite site) {
    if (count > INT32_MAX) ssc_fault(site, "an array cannot hold %zu elements", count);
    SscArray *array = ssc_array_new(element, (ptrdiff_t)count, items);
    if (!holds_enums(element)) return array;
    for (ptrdiff_t i = 0; i < array->count; i++)
        ssc_library_accept(element, ssc_element(array, i));
    return array;
}
