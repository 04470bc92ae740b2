// Every call into a library makes its context current, catches its faults, and leaves the
// caller's context and GL state as they were.
#include "embed/library.h"

#include "core/context.h"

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

bool ssc_library_call(SscLibrary *library, void (*code)(void *), void *arguments, bool uses_gpu) {
    if (!library->context) return refuse(library, "it has not been set up");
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

static void run_setup(void *library) {
    ((SscLibrary *)library)->program.setup();
}

bool ssc_library_setup(SscLibrary *library, SscGlLoader load) {
    if (library->context) return refuse(library, "it is already set up");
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

SscArray *ssc_library_array(const SscType *element, const void *items, size_t count, SscSite site) {
    if (count > INT32_MAX) ssc_fault(site, "an array cannot hold %zu elements", count);
    return ssc_array_new(element, (ptrdiff_t)count, items);
}
