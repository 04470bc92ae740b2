// Makes the GL context, on a hidden window.
#include "platform/gl.h"

#include "os/process.h"
#include "platform/sdl/sdl.h"

#include <stdlib.h>
#include <string.h>

typedef enum { SSC_GL_DESKTOP_3_3, SSC_GL_ES_3_0 } SscGlApi;

void ssc_platform_fault_no_gl(const char *reason) {
    ssc_fault(NULL,
              "cannot start OpenGL 3.3 or OpenGL ES 3.0: %s\n"
              "Install your GPU's driver, or Mesa (on Debian: libgl1-mesa-dri and libegl1).\n"
              "With Mesa, LIBGL_ALWAYS_SOFTWARE=1 draws without a GPU.",
              reason);
}

static SscGlApi first_choice(void) {
    const char *name = getenv("SSC_GL");
    if (!name || !*name || strcmp(name, "gl33") == 0) return SSC_GL_DESKTOP_3_3;
    if (strcmp(name, "es3") != 0) ssc_fault(NULL, "SSC_GL must be gl33 or es3, not \"%s\"", name);
    return SSC_GL_ES_3_0;
}

static void describe_context(SscGlApi api, bool debug) {
    bool is_es = api == SSC_GL_ES_3_0;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the screen's target has its own
}

// SDL chooses GL's library and the pixel format as it makes a window, so each try has its own.
static bool try_context(SscGlApi api, bool debug) {
    SscSdlWindow *window = ssc_sdl_window();
    if (window->window) SDL_DestroyWindow(window->window);
    describe_context(api, debug);
    window->window = ssc_sdl_create_window(1, 1);
    if (window->window) window->context = SDL_GL_CreateContext(window->window);
    return window->context != NULL;
}

void ssc_platform_open_gl(bool debug) {
    SscGlApi api = first_choice();
    // Drivers allocate and free large blocks in every frame. By default glibc gives each back to
    // the system at once, and faulting it in again took a quarter of llvmpipe's time.
    ssc_os_keep_freed_memory();
    ssc_sdl_start_video();
    if (try_context(api, debug)) return;
    SscString reason = ssc_string_from_c(SDL_GetError());
    if (api == SSC_GL_ES_3_0 || !try_context(SSC_GL_ES_3_0, debug))
        ssc_platform_fault_no_gl(ssc_string_to_c(reason));
}

SscGlFunction ssc_platform_gl_function(const char *name) {
    SscGlFunction function;
    void *address = SDL_GL_GetProcAddress(name);
    ssc_copy_bits(&function, &address, sizeof function);
    return function;
}
