// The canvas's context. Its functions are imports, from page/webgl.js.
#include "platform/gl.h"
#include "core/context.h"
#include "os/web.h"

#include <stdlib.h>

SSC_FROM_PAGE(open_gl) bool ssc_page_open_gl(bool debug);

void ssc_platform_fault_no_gl(const char *reason) {
    ssc_fault(NULL,
              "cannot start WebGL 2: %s\n"
              "Turn on the browser's graphics acceleration, or try a newer browser.",
              reason);
}

void ssc_platform_open_gl(bool debug) {
    if (!ssc_page_open_gl(debug)) ssc_platform_fault_no_gl("the browser does not offer it");
}

// What the page fills in when a buffer is mapped. It lasts until the next.
SSC_FOR_PAGE(scratch) void *ssc_web_scratch(size_t size) {
    static void *bytes;
    free(bytes);
    return bytes = malloc(size);
}

static const char *get_version(unsigned name) {
    (void)name;
    return "OpenGL ES 3.0";
}

// Only glGetString is asked for, to tell the kind of context.
SscGlFunction ssc_platform_gl_function(const char *name) {
    (void)name;
    return (SscGlFunction)get_version;
}
