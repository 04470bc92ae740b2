// Run-time faults. Each leaves its message in the context and escapes; the caller of ssc_protect
// decides what to do with it.
#include "core/context.h"
#include "core/utf8.h"
#include "os/web.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void mark_as_cut(char *message, size_t size) {
    size_t end = size - sizeof "...";
    while (ssc_utf8_continues(message[end]))
        end--;
    memcpy(message + end, "...", sizeof "...");
}

void ssc_fault(SscSite site, const char *format, ...) {
    SscRuntime *runtime = ssc_runtime();
    char message[sizeof runtime->fault];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    const char *place = site ? site : runtime->program->name;
    if (snprintf(runtime->fault, sizeof message, "%s: error: %s", place, message) >=
        (int)sizeof message)
        mark_as_cut(runtime->fault, sizeof message);
    ssc_escape(SSC_FAULTED);
}

void ssc_fail(SscString message, SscSite site) {
    ssc_fault(site, "%s", ssc_string_to_c(message));
}

void ssc_fault_index(ptrdiff_t index, ptrdiff_t count, SscSite site) {
    ssc_fault(site, "index %td is out of bounds for an array of %td element%s", index, count,
              count == 1 ? "" : "s");
}

void ssc_fault_part(int32_t index, int size, SscSite site) {
    ssc_fault(site, "index %d is out of bounds for a vector or matrix of size %d", index, size);
}

void ssc_fault_division(int32_t dividend, const char *symbol, SscSite site) {
    ssc_fault(site, "integer division by zero: %d %s 0", dividend, symbol);
}

void ssc_fault_stack(SscSite site) {
    ssc_fault(site, "stack overflow: the recursion is too deep, or has no end");
}

#ifdef __wasm__
// The page has caught the browser's error, and is back inside the innermost ssc_protect.
SSC_FOR_PAGE(fault_for_stack) void ssc_web_fault_for_stack(void) {
    ssc_fault_stack(ssc->last_call);
}
#endif

void ssc_exit(int32_t status, SscSite site) {
    if (status < 0 || status > 255) ssc_fault(site, "exit status %d is not from 0 to 255", status);
    ssc_runtime()->exit_status = status;
    ssc_escape(SSC_EXITED);
}
