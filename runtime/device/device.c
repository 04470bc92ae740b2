// Starts GL, finds what it can do, and watches it for errors.
#include "device/device.h"

#include "core/heap.h"
#include "device/buffer.h"
#include "device/texture.h"

#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int limit(GLenum name, int most) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value < most ? value : most;
}

// ES may have fewer samples for floats than GL_MAX_SAMPLES says, or none.
static int most_samples(bool is_es, SscPixelFormat format) {
    if (!is_es) return limit(GL_MAX_SAMPLES, INT32_MAX);
    GLint most = 1;
    glGetInternalformativ(GL_RENDERBUFFER, ssc_gl_stored_format(format), GL_SAMPLES, 1, &most);
    return most;
}

static void find_limits(SscAbilities *can) {
    can->texture_size = limit(GL_MAX_TEXTURE_SIZE, INT32_MAX);
    can->cube_size = limit(GL_MAX_CUBE_MAP_TEXTURE_SIZE, INT32_MAX);
    can->layers = limit(GL_MAX_ARRAY_TEXTURE_LAYERS, INT32_MAX);
    if (can->is_es) can->row_bits = 31 - __builtin_clz((unsigned)can->texture_size | 1);
    can->word_texels = can->is_es
                           ? limit(GL_MAX_TEXTURE_SIZE, INT32_MAX >> can->row_bits) << can->row_bits
                           : limit(GL_MAX_TEXTURE_BUFFER_SIZE, INT32_MAX);
    GLint64 largest_index = INT32_MAX;
    if (can->is_es) glGetInteger64v(GL_MAX_ELEMENT_INDEX, &largest_index);
    can->largest_index = largest_index < INT32_MAX ? (int)largest_index : INT32_MAX;
    can->color_slots =
        limit(GL_MAX_DRAW_BUFFERS, limit(GL_MAX_COLOR_ATTACHMENTS, SSC_GL_COLOR_SLOTS));
    can->texture_units = limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, SSC_GL_TEXTURE_UNITS);
    can->vertex_textures = limit(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, INT32_MAX);
    can->fragment_textures = limit(GL_MAX_TEXTURE_IMAGE_UNITS, INT32_MAX);
    can->vertex_uniforms = limit(GL_MAX_VERTEX_UNIFORM_COMPONENTS, INT32_MAX);
    can->fragment_uniforms = limit(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, INT32_MAX);
    can->varyings = limit(GL_MAX_VERTEX_OUTPUT_COMPONENTS, INT32_MAX);
    for (SscPixelFormat format = 0; format <= SSC_DEPTH; format++)
        can->samples[format] = most_samples(can->is_es, format);
}

#ifndef __wasm__
static bool is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strstr((const char *)glGetString(GL_RENDERER), names[i])) return true;
    return false;
}
#endif

// ES could map buffers, but WebGL cannot, and this way it is tested.
static SscAbilities find_abilities(bool is_es) {
    enum { FULL_FLOATS = 1 << SSC_R32F | 1 << SSC_RGBA32F };
    SscAbilities can = {.is_es = is_es,
                        .maps_buffers = !is_es,
                        .draws_wireframe = !is_es,
                        .switches_srgb = !is_es || GLAD_GL_EXT_sRGB_write_control};
    if (is_es) can.unfiltered_formats = 1 << SSC_DEPTH; // OpenGL ES 3.0, 3.8.13
    if (is_es && !GLAD_GL_OES_texture_float_linear) can.unfiltered_formats |= FULL_FLOATS;
    if (is_es && !GLAD_GL_EXT_float_blend) can.unblended_formats = FULL_FLOATS;
#ifdef __wasm__
    can.vertex_words = SSC_GL_STRIDE_WORDS;
#else
    can.vertex_words = SIZE_MAX;
    can.is_software = is_software();
    if (!is_es && 10 * limit(GL_MAJOR_VERSION, 9) + limit(GL_MINOR_VERSION, 9) >= 43 &&
        GLAD_GL_ARB_compute_shader && GLAD_GL_ARB_shader_storage_buffer_object)
        can.storage_words = limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, INT32_MAX) / 4;
#endif
    find_limits(&can);
    return can;
}

const char *ssc_device_start(SscDevice *device, SscGlFunction (*load)(const char *name)) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) return "no context is current";
    bool is_es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    if (is_es ? gladLoadGLES2(load) < GLAD_MAKE_VERSION(3, 0)
              : gladLoadGL(load) < GLAD_MAKE_VERSION(3, 3))
        return "the driver offers only an older version";
    if (is_es && !GLAD_GL_EXT_color_buffer_float)
        return "the driver's OpenGL ES lacks EXT_color_buffer_float";
    device->can = find_abilities(is_es);
    device->started = true;
    return NULL;
}

void ssc_device_reset(SscDevice *device) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    if (!device->can.is_es) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    memset(&device->state, 0xff, sizeof device->state);
    device->label = 0;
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

static void send_messages(SscDevice *device, GLDEBUGPROC to) {
    if (!GLAD_GL_KHR_debug) return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    (device->can.is_es ? glDebugMessageCallbackKHR : glDebugMessageCallback)(to, device);
}

// Only a context of our own is watched: an embedding program's errors, callback and queries are its
// own.
void ssc_device_open(SscDevice *device) {
    const char *wish = getenv("SSC_GL_DEBUG");
    bool debug = wish && *wish && strcmp(wish, "0") != 0;
    ssc_platform_open_gl(debug);
    const char *lack = ssc_device_start(device, ssc_platform_gl_function);
    if (lack) ssc_platform_fault_no_gl(lack);
    device->can.runs_every_branch =
        !device->can.is_es && strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    device->debug = debug;
    if (debug) send_messages(device, note_message);
    ssc_device_reset(device);
}

void ssc_device_stop(SscDevice *device) {
    ssc_gl_delete_all(device);
    if (device->debug) send_messages(device, NULL);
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
void ssc_gl_check_memory(SscDevice *device, size_t size, SscSite site) {
    ssc_heap_add_pressure(size);
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) ssc_fault(site, "the GPU has no room for %zu more bytes", size);
    if (device->debug) report_any(device, error, site);
}

void ssc_gl_finish(void) {
    glFinish();
}

void ssc_gl_catch_up(const SscDevice *device) {
    if (device->can.is_software) glFinish();
}

// Beginning a query that a fault left running would be an error.
void ssc_gl_begin_count(SscDevice *device) {
    GLint running = 0;
    glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &running);
    if (running) glEndQuery(GL_SAMPLES_PASSED);
    if (!device->counter) device->counter = ssc_gl_create(device, SSC_GL_QUERY, NULL);
    glBeginQuery(GL_SAMPLES_PASSED, device->counter->name);
}

uint32_t ssc_gl_end_count(SscDevice *device) {
    GLuint samples = 0;
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(device->counter->name, GL_QUERY_RESULT, &samples);
    return samples;
}
