// Starts GL, watches it for errors, and deletes its objects when their handles have died.
//
// Each object has a weak link to its owner. A sweep after a collection deletes those whose link has
// gone, at a moment when this program's GL context is sure to be current.
#include "core/heap.h"
#include "gpu/gpu.h"

#include <gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// About what a driver spends on an object, beyond its contents.
enum { OBJECT_BYTES = 4096 };

bool ssc_gl_debug_wanted(void) {
    const char *value = getenv("SSC_GL_DEBUG");
    return value && *value && strcmp(value, "0") != 0;
}

static void GLAD_API_PTR note_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)length;
    // Mesa gives its GLSL warnings the highest severity. A failed build is reported when it links.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    SscDevice *device = (SscDevice *)user;
    bool grave = type == GL_DEBUG_TYPE_ERROR || severity == GL_DEBUG_SEVERITY_HIGH;
    if (grave && !device->complaint[0])
        snprintf(device->complaint, sizeof device->complaint, "%s", message);
}

static void watch_for_errors(SscDevice *device) {
    device->debug = true;
    if (!GLAD_GL_KHR_debug) return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(note_message, device);
}

static void read_limits(SscDevice *device) {
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->texture_size);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &device->cube_size);
    glGetIntegerv(GL_MAX_SAMPLES, &device->samples);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &device->buffer_texels);
    glGetIntegerv(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, &device->vertex_textures);
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &device->fragment_textures);
    glGetIntegerv(GL_MAX_VERTEX_OUTPUT_COMPONENTS, &device->varying_components);
}

bool ssc_device_start(SscDevice *device, GLADloadfunc load) {
    if (gladLoadGL(load) < GLAD_MAKE_VERSION(3, 3)) return false;
    device->started = true;
    read_limits(device);
    // An embedding program's errors and debug callback are its own.
    if (ssc_gl_debug_wanted() && !ssc_gpu()->host) watch_for_errors(device);
    return true;
}

void ssc_device_reset(SscGpu *gpu) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    memset(&gpu->device.bound, 0xff, sizeof gpu->device.bound);
    ssc_settings_forget(&gpu->applied);
}

static void report_any(SscDevice *device, GLenum error, SscSite site) {
    if (error == GL_NO_ERROR && !device->complaint[0]) return;
    char complaint[sizeof device->complaint];
    memcpy(complaint, device->complaint, sizeof complaint);
    device->complaint[0] = '\0';
    ssc_fault(site, "GL error 0x%04x: %s", error, complaint);
}

void ssc_gl_check(SscDevice *device, SscSite site) {
    if (device->debug) report_any(device, glGetError(), site);
}

// GL tells of an error only once, so one of another kind cannot wait for ssc_gl_check.
void ssc_gl_check_memory(size_t size, SscSite site) {
    SscDevice *device = &ssc_gpu()->device;
    ssc_heap_add_pressure(size);
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) ssc_fault(site, "the GPU has no room for %zu more bytes", size);
    if (device->debug) report_any(device, error, site);
}

void ssc_gl_finish(void) {
    glFinish();
}

static GLuint generate(SscGlKind kind) {
    GLuint name = 0;
    switch (kind) {
    case SSC_GL_BUFFER: glGenBuffers(1, &name); break;
    case SSC_GL_TEXTURE: glGenTextures(1, &name); break;
    case SSC_GL_VERTEX_ARRAY: glGenVertexArrays(1, &name); break;
    case SSC_GL_FRAMEBUFFER: glGenFramebuffers(1, &name); break;
    case SSC_GL_RENDERBUFFER: glGenRenderbuffers(1, &name); break;
    case SSC_GL_PROGRAM: name = glCreateProgram(); break;
    }
    return name;
}

static void destroy(SscGlKind kind, GLuint name) {
    switch (kind) {
    case SSC_GL_BUFFER: glDeleteBuffers(1, &name); break;
    case SSC_GL_TEXTURE: glDeleteTextures(1, &name); break;
    case SSC_GL_VERTEX_ARRAY: glDeleteVertexArrays(1, &name); break;
    case SSC_GL_FRAMEBUFFER: glDeleteFramebuffers(1, &name); break;
    case SSC_GL_RENDERBUFFER: glDeleteRenderbuffers(1, &name); break;
    case SSC_GL_PROGRAM: glDeleteProgram(name); break;
    }
}

SscGlObject *ssc_gl_create(SscGlKind kind, void *owner) {
    SscDevice *device = &ssc_gpu()->device;
    ssc_heap_add_pressure(OBJECT_BYTES);
    ssc_gl_sweep(device);
    SscGlObject *object = malloc(sizeof *object);
    if (!object) ssc_fault(NULL, "out of memory");
    *object = (SscGlObject){generate(kind), kind, owner, device->objects};
    device->objects = object;
    GC_general_register_disappearing_link(&object->owner, owner);
    ssc_runtime()->stats.gl_objects++;
    return object;
}

// GL gives a deleted object's name to the next one, which must not seem to be bound already.
static void forget_name(SscGpu *gpu, SscGlKind kind, GLuint name) {
    SscBindings *bound = &gpu->device.bound;
    switch (kind) {
    case SSC_GL_BUFFER: bound->buffer = SSC_GL_UNKNOWN; break;
    case SSC_GL_VERTEX_ARRAY: bound->vertex_array = SSC_GL_UNKNOWN; break;
    case SSC_GL_FRAMEBUFFER:
        bound->framebuffer = SSC_GL_UNKNOWN;
        gpu->applied.version = 0;
        break;
    case SSC_GL_PROGRAM: bound->program = SSC_GL_UNKNOWN; break;
    case SSC_GL_RENDERBUFFER: break;
    case SSC_GL_TEXTURE:
        for (int unit = 0; unit < SSC_GL_TEXTURE_UNITS; unit++)
            if (bound->textures[unit] == name) bound->textures[unit] = SSC_GL_UNKNOWN;
        break;
    }
}

void ssc_gl_delete(SscGlObject **object) {
    SscGlObject *dead = *object;
    if (!dead) return;
    *object = NULL;
    destroy(dead->kind, dead->name);
    forget_name(ssc_gpu(), dead->kind, dead->name);
    GC_unregister_disappearing_link(&dead->owner);
    dead->owner = NULL;
    dead->name = 0;
    ssc_runtime()->stats.gl_objects--;
}

static void unlist(SscGlObject **link) {
    SscGlObject *object = *link;
    *link = object->next;
    if (object->name) ssc_gl_delete(&(SscGlObject *){object});
    free(object);
}

void ssc_gl_sweep(SscDevice *device) {
    if (device->swept == GC_get_gc_no()) return;
    device->swept = GC_get_gc_no();
    for (SscGlObject **link = &device->objects; *link;) {
        if ((*link)->owner)
            link = &(*link)->next;
        else
            unlist(link);
    }
}

void ssc_device_stop(SscDevice *device) {
    while (device->objects)
        unlist(&device->objects);
    if (device->debug && GLAD_GL_KHR_debug) glDebugMessageCallback(NULL, NULL);
}
