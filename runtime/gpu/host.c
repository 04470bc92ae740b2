// Saves the host's GL state, sets what the runtime takes for granted, and restores it afterwards.
#include "gpu/host.h"

#include "gpu/gpu.h"
#include "gpu/target.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// All are turned off for the program, which then turns on those that it wants.
// clang-format off
static const GLenum switches[] = {
    GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DITHER, GL_DEPTH_CLAMP,
    GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_FRAMEBUFFER_SRGB, GL_PROGRAM_POINT_SIZE,
    GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_RASTERIZER_DISCARD, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK,
    GL_MULTISAMPLE, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
};

// The program needs 0 in all but the first two.
static const GLenum pixel_stores[] = {
    GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES,
    GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,
};
// clang-format on

typedef struct {
    GLenum target, binding;
} Point;

static const Point buffers[] = {{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                                {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                                {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}};

static const Point textures[] = {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                 {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                                 {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}};

typedef struct SscHostState {
    bool entered;
    GLuint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer, unit;
    GLuint buffers[COUNT(buffers)], pixel_stores[COUNT(pixel_stores)];
    GLuint textures[SSC_GL_TEXTURE_UNITS][COUNT(textures)], samplers[SSC_GL_TEXTURE_UNITS];
    GLboolean switches[COUNT(switches)];
    GLboolean blending[SSC_GL_COLOR_SLOTS], color_writes[SSC_GL_COLOR_SLOTS][4];
    GLenum factors[4], equations[2], compare, depth_write, cull, front, point_origin;
    GLenum provoking_vertex, read_clamp;
    GLint viewport[4], scissor[4], polygon_mode[2];
    GLfloat bias_slope, bias_steps, point_size, line_width, clear_color[4];
    GLdouble depth_range[2], clear_depth;
} SscHostState;

static GLuint get(GLenum name) {
    GLint value;
    glGetIntegerv(name, &value);
    return (GLuint)value;
}

static void take_bindings(SscHostState *host) {
    host->program = get(GL_CURRENT_PROGRAM);
    host->vertex_array = get(GL_VERTEX_ARRAY_BINDING);
    host->draw_framebuffer = get(GL_DRAW_FRAMEBUFFER_BINDING);
    host->read_framebuffer = get(GL_READ_FRAMEBUFFER_BINDING);
    host->renderbuffer = get(GL_RENDERBUFFER_BINDING);
    for (size_t i = 0; i < COUNT(buffers); i++) {
        host->buffers[i] = get(buffers[i].binding);
        glBindBuffer(buffers[i].target, 0);
    }
}

static void restore_bindings(const SscHostState *host) {
    // A program that was deleted while in use has gone with its use.
    glUseProgram(glIsProgram(host->program) ? host->program : 0);
    glBindVertexArray(host->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, host->renderbuffer);
    for (size_t i = 0; i < COUNT(buffers); i++)
        glBindBuffer(buffers[i].target, host->buffers[i]);
}

static void take_units(SscHostState *host) {
    host->unit = get(GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < SSC_GL_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(textures); i++)
            host->textures[unit][i] = get(textures[i].binding);
        host->samplers[unit] = get(GL_SAMPLER_BINDING);
        if (host->samplers[unit]) glBindSampler(unit, 0);
    }
}

static void restore_units(const SscHostState *host) {
    for (GLuint unit = 0; unit < SSC_GL_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(textures); i++)
            glBindTexture(textures[i].target, host->textures[unit][i]);
        if (host->samplers[unit]) glBindSampler(unit, host->samplers[unit]);
    }
    glActiveTexture(host->unit);
}

static void take_switches(SscHostState *host) {
    for (size_t i = 0; i < COUNT(switches); i++) {
        host->switches[i] = glIsEnabled(switches[i]);
        ssc_gl_enable(switches[i], switches[i] == GL_MULTISAMPLE);
    }
    for (size_t i = 0; i < COUNT(pixel_stores); i++) {
        host->pixel_stores[i] = get(pixel_stores[i]);
        glPixelStorei(pixel_stores[i], i < 2);
    }
    host->read_clamp = get(GL_CLAMP_READ_COLOR);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

static void restore_switches(const SscHostState *host) {
    for (size_t i = 0; i < COUNT(switches); i++)
        ssc_gl_enable(switches[i], host->switches[i]);
    for (size_t i = 0; i < COUNT(pixel_stores); i++)
        glPixelStorei(pixel_stores[i], (GLint)host->pixel_stores[i]);
    glClampColor(GL_CLAMP_READ_COLOR, host->read_clamp);
}

static void take_blending(SscHostState *host) {
    for (GLuint slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        host->blending[slot] = glIsEnabledi(GL_BLEND, slot);
        glGetBooleani_v(GL_COLOR_WRITEMASK, slot, host->color_writes[slot]);
    }
    host->factors[0] = get(GL_BLEND_SRC_RGB);
    host->factors[1] = get(GL_BLEND_DST_RGB);
    host->factors[2] = get(GL_BLEND_SRC_ALPHA);
    host->factors[3] = get(GL_BLEND_DST_ALPHA);
    host->equations[0] = get(GL_BLEND_EQUATION_RGB);
    host->equations[1] = get(GL_BLEND_EQUATION_ALPHA);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, host->clear_color);
    glBlendEquation(GL_FUNC_ADD);
}

static void restore_blending(const SscHostState *host) {
    for (GLuint slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        const GLboolean *writes = host->color_writes[slot];
        (host->blending[slot] ? glEnablei : glDisablei)(GL_BLEND, slot);
        glColorMaski(slot, writes[0], writes[1], writes[2], writes[3]);
    }
    glBlendFuncSeparate(host->factors[0], host->factors[1], host->factors[2], host->factors[3]);
    glBlendEquationSeparate(host->equations[0], host->equations[1]);
    glClearColor(host->clear_color[0], host->clear_color[1], host->clear_color[2],
                 host->clear_color[3]);
}

static void take_depth(SscHostState *host) {
    host->compare = get(GL_DEPTH_FUNC);
    host->depth_write = get(GL_DEPTH_WRITEMASK);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &host->bias_slope);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &host->bias_steps);
    glGetDoublev(GL_DEPTH_RANGE, host->depth_range);
    glGetDoublev(GL_DEPTH_CLEAR_VALUE, &host->clear_depth);
    glDepthRange(0, 1);
    glClearDepth(1);
}

static void restore_depth(const SscHostState *host) {
    glDepthFunc(host->compare);
    glClearDepth(host->clear_depth);
    glDepthMask((GLboolean)host->depth_write);
    glPolygonOffset(host->bias_slope, host->bias_steps);
    glDepthRange(host->depth_range[0], host->depth_range[1]);
}

static void take_rasterizing(SscHostState *host) {
    host->cull = get(GL_CULL_FACE_MODE);
    host->front = get(GL_FRONT_FACE);
    host->point_origin = get(GL_POINT_SPRITE_COORD_ORIGIN);
    host->provoking_vertex = get(GL_PROVOKING_VERTEX);
    glGetIntegerv(GL_VIEWPORT, host->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, host->scissor);
    glGetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
    glGetFloatv(GL_POINT_SIZE, &host->point_size);
    glGetFloatv(GL_LINE_WIDTH, &host->line_width);
    glFrontFace(GL_CCW);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glPointSize(1);
    glLineWidth(1);
}

static void restore_rasterizing(const SscHostState *host) {
    glCullFace(host->cull);
    glFrontFace(host->front);
    glProvokingVertex(host->provoking_vertex);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, (GLint)host->point_origin);
    glViewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    glScissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_mode[0]);
    glPointSize(host->point_size);
    glLineWidth(host->line_width);
}

static void borrow_screen(SscTarget *screen, const SscHostState *host) {
    const GLint *box = host->viewport;
    screen->borrowed = true;
    screen->drawn = host->draw_framebuffer;
    screen->slots = 1;
    screen->origin = (ssc_ivec2){box[0], box[1]};
    ssc_screen_resize(box[2] < 1 ? 1 : box[2], box[3] < 1 ? 1 : box[3]);
}

void ssc_host_enter(SscGlFunction (*load)(const char *name)) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->host) gpu->host = ssc_allocate(sizeof *gpu->host);
    if (!gpu->device.started && !ssc_device_start(&gpu->device, load))
        ssc_fault(NULL, "the host program has no current context of OpenGL 3.3 or later");
    SscHostState *host = gpu->host;
    take_bindings(host);
    take_units(host);
    take_switches(host);
    take_blending(host);
    take_depth(host);
    take_rasterizing(host);
    host->entered = true;
    ssc_device_reset(gpu);
    borrow_screen(gpu->screen, host);
}

void ssc_host_leave(void) {
    SscHostState *host = ssc_gpu()->host;
    if (!host || !host->entered) return;
    host->entered = false;
    ssc_gpu_recover();
    restore_bindings(host);
    restore_units(host);
    restore_switches(host);
    restore_blending(host);
    restore_depth(host);
    restore_rasterizing(host);
}
