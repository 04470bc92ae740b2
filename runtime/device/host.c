// Saves the host's GL state, sets what the runtime takes for granted, and restores it afterwards.
#include "device/host.h"

#include "core/context.h"
#include "device/state.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// All are turned off for the program, which then turns on those that it wants.
// clang-format off
static const GLenum shared_switches[] = {
    GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DITHER,
    GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
};
static const GLenum desktop_switches[] = {
    GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_LINE, GL_PROGRAM_POINT_SIZE, GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_MASK,
    GL_MULTISAMPLE, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
};

// The program needs 0 in all but the first two. ES lacks the last two.
static const GLenum pixel_stores[] = {
    GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
    GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES,
};
// clang-format on

typedef struct {
    GLenum target, binding;
} Point;

static const Point buffers[] = {{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                                {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                                {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}};

// ES lacks the last.
static const Point textures[] = {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                 {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                                 {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                 {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}};

// The program uses index 0 of each. The last is there only with `storage_words`.
static const struct {
    GLenum target, binding, start, size;
} indexed_points[] = {{GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
                       GL_TRANSFORM_FEEDBACK_BUFFER_START, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE},
                      {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                       GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE}};

typedef struct {
    GLint general, buffer;
    GLint64 start, size;
} IndexedState;

typedef struct {
    GLboolean switches[COUNT(desktop_switches)];
    GLboolean blending[SSC_GL_COLOR_SLOTS], color_writes[SSC_GL_COLOR_SLOTS][4];
    GLenum point_origin, provoking_vertex, read_clamp;
    GLint polygon_mode[2];
    GLfloat point_size;
    GLdouble depth_range[2], clear_depth;
    IndexedState indexed[COUNT(indexed_points)];
} DesktopState;

typedef struct {
    GLboolean blending, color_writes[4];
    GLfloat depth_range[2], clear_depth;
    GLuint feedback, own_feedback, feedback_buffer;
} EsState;

struct SscHostState {
    bool is_borrowed;
    GLuint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer, unit;
    GLuint buffers[COUNT(buffers)], pixel_stores[COUNT(pixel_stores)];
    GLuint textures[SSC_GL_TEXTURE_UNITS][COUNT(textures)], samplers[SSC_GL_TEXTURE_UNITS];
    GLboolean switches[COUNT(shared_switches)], srgb;
    GLenum factors[4], equations[2], compare, depth_write, cull, front;
    GLint viewport[4], scissor[4];
    GLfloat bias_slope, bias_steps, line_width, clear_color[4];
    DesktopState desktop;
    EsState es;
};

SscHostState *ssc_host_state_new(void) {
    return ssc_allocate(sizeof(SscHostState));
}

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

static void take_units(SscHostState *host, const SscAbilities *can) {
    host->unit = get(GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < (GLuint)can->texture_units; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(textures) - can->is_es; i++)
            host->textures[unit][i] = get(textures[i].binding);
        host->samplers[unit] = get(GL_SAMPLER_BINDING);
        if (host->samplers[unit]) glBindSampler(unit, 0);
    }
}

static void restore_units(const SscHostState *host, const SscAbilities *can) {
    for (GLuint unit = 0; unit < (GLuint)can->texture_units; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(textures) - can->is_es; i++)
            glBindTexture(textures[i].target, host->textures[unit][i]);
        if (host->samplers[unit]) glBindSampler(unit, host->samplers[unit]);
    }
    glActiveTexture(host->unit);
}

static void take_switches(GLboolean *saved, const GLenum *switches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        saved[i] = glIsEnabled(switches[i]);
        ssc_gl_enable(switches[i], switches[i] == GL_MULTISAMPLE);
    }
}

static void restore_switches(const GLboolean *saved, const GLenum *switches, size_t count) {
    for (size_t i = 0; i < count; i++)
        ssc_gl_enable(switches[i], saved[i]);
}

static void take_pixels(SscHostState *host, const SscAbilities *can) {
    for (size_t i = 0; i < COUNT(pixel_stores) - (can->is_es ? 2 : 0); i++) {
        host->pixel_stores[i] = get(pixel_stores[i]);
        glPixelStorei(pixel_stores[i], i < 2);
    }
    if (can->switches_srgb) host->srgb = glIsEnabled(GL_FRAMEBUFFER_SRGB);
}

static void restore_pixels(const SscHostState *host, const SscAbilities *can) {
    for (size_t i = 0; i < COUNT(pixel_stores) - (can->is_es ? 2 : 0); i++)
        glPixelStorei(pixel_stores[i], (GLint)host->pixel_stores[i]);
    if (can->switches_srgb) ssc_gl_enable(GL_FRAMEBUFFER_SRGB, host->srgb);
}

static void take_blending(SscHostState *host) {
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
    glBlendFuncSeparate(host->factors[0], host->factors[1], host->factors[2], host->factors[3]);
    glBlendEquationSeparate(host->equations[0], host->equations[1]);
    glClearColor(host->clear_color[0], host->clear_color[1], host->clear_color[2],
                 host->clear_color[3]);
}

static void take_rasterizing(SscHostState *host) {
    host->compare = get(GL_DEPTH_FUNC);
    host->depth_write = get(GL_DEPTH_WRITEMASK);
    host->cull = get(GL_CULL_FACE_MODE);
    host->front = get(GL_FRONT_FACE);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &host->bias_slope);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &host->bias_steps);
    glGetIntegerv(GL_VIEWPORT, host->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, host->scissor);
    glGetFloatv(GL_LINE_WIDTH, &host->line_width);
    glFrontFace(GL_CCW);
    glLineWidth(1);
}

static void restore_rasterizing(const SscHostState *host) {
    glDepthFunc(host->compare);
    glDepthMask((GLboolean)host->depth_write);
    glCullFace(host->cull);
    glFrontFace(host->front);
    glPolygonOffset(host->bias_slope, host->bias_steps);
    glViewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    glScissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    glLineWidth(host->line_width);
}

static void take_indexed(IndexedState *all, const SscAbilities *can) {
    for (size_t i = 0; i < COUNT(indexed_points) - !can->storage_words; i++) {
        glGetIntegerv(indexed_points[i].binding, &all[i].general);
        glGetIntegeri_v(indexed_points[i].binding, 0, &all[i].buffer);
        glGetInteger64i_v(indexed_points[i].start, 0, &all[i].start);
        glGetInteger64i_v(indexed_points[i].size, 0, &all[i].size);
    }
}

static void take_desktop(DesktopState *host, const SscAbilities *can) {
    take_indexed(host->indexed, can);
    take_switches(host->switches, desktop_switches, COUNT(desktop_switches));
    for (GLuint slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        host->blending[slot] = glIsEnabledi(GL_BLEND, slot);
        glGetBooleani_v(GL_COLOR_WRITEMASK, slot, host->color_writes[slot]);
    }
    host->read_clamp = get(GL_CLAMP_READ_COLOR);
    host->point_origin = get(GL_POINT_SPRITE_COORD_ORIGIN);
    host->provoking_vertex = get(GL_PROVOKING_VERTEX);
    glGetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
    glGetFloatv(GL_POINT_SIZE, &host->point_size);
    glGetDoublev(GL_DEPTH_RANGE, host->depth_range);
    glGetDoublev(GL_DEPTH_CLEAR_VALUE, &host->clear_depth);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glPointSize(1);
    glDepthRange(0, 1);
    glClearDepth(1);
}

// A whole buffer is bound with no size.
static void restore_indexed(const IndexedState *all, const SscAbilities *can) {
    for (size_t i = 0; i < COUNT(indexed_points) - !can->storage_words; i++) {
        GLenum target = indexed_points[i].target;
        if (all[i].size)
            glBindBufferRange(target, 0, (GLuint)all[i].buffer, (GLintptr)all[i].start,
                              (GLsizeiptr)all[i].size);
        else
            glBindBufferBase(target, 0, (GLuint)all[i].buffer);
        glBindBuffer(target, (GLuint)all[i].general);
    }
}

static void restore_desktop(const DesktopState *host, const SscAbilities *can) {
    restore_indexed(host->indexed, can);
    restore_switches(host->switches, desktop_switches, COUNT(desktop_switches));
    for (GLuint slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++) {
        const GLboolean *writes = host->color_writes[slot];
        (host->blending[slot] ? glEnablei : glDisablei)(GL_BLEND, slot);
        glColorMaski(slot, writes[0], writes[1], writes[2], writes[3]);
    }
    glClampColor(GL_CLAMP_READ_COLOR, host->read_clamp);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, (GLint)host->point_origin);
    glProvokingVertex(host->provoking_vertex);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_mode[0]);
    glPointSize(host->point_size);
    glDepthRange(host->depth_range[0], host->depth_range[1]);
    glClearDepth(host->clear_depth);
}

// What is fed back goes through a transform feedback object of our own, to spare the host's.
static void take_es(EsState *host) {
    host->blending = glIsEnabled(GL_BLEND);
    glGetBooleanv(GL_COLOR_WRITEMASK, host->color_writes);
    glGetFloatv(GL_DEPTH_RANGE, host->depth_range);
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &host->clear_depth);
    host->feedback = get(GL_TRANSFORM_FEEDBACK_BINDING);
    host->feedback_buffer = get(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    glDepthRangef(0, 1);
    glClearDepthf(1);
    glGenTransformFeedbacks(1, &host->own_feedback);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, host->own_feedback);
}

static void restore_es(const EsState *host) {
    const GLboolean *writes = host->color_writes;
    ssc_gl_enable(GL_BLEND, host->blending);
    glColorMask(writes[0], writes[1], writes[2], writes[3]);
    glDepthRangef(host->depth_range[0], host->depth_range[1]);
    glClearDepthf(host->clear_depth);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, host->feedback);
    glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, host->feedback_buffer);
    glDeleteTransformFeedbacks(1, &host->own_feedback);
}

static GLint ask_about_picture(GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool draws_to_srgb(void) {
    GLenum first = get(GL_DRAW_BUFFER0);
    return first != GL_NONE &&
           ask_about_picture(first, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE &&
           ask_about_picture(first, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

SscHostScreen ssc_device_borrow(SscDevice *device, SscHostState *host) {
    const SscAbilities *can = &device->can;
    take_bindings(host);
    take_units(host, can);
    take_switches(host->switches, shared_switches, COUNT(shared_switches));
    take_pixels(host, can);
    take_blending(host);
    take_rasterizing(host);
    if (can->is_es)
        take_es(&host->es);
    else
        take_desktop(&host->desktop, can);
    host->is_borrowed = true;
    ssc_device_reset(device);
    const GLint *box = host->viewport;
    return (SscHostScreen){host->draw_framebuffer,
                           {box[0], box[1], box[2], box[3]},
                           !can->switches_srgb && draws_to_srgb()};
}

void ssc_device_give_back(const SscDevice *device, SscHostState *host) {
    const SscAbilities *can = &device->can;
    if (!host->is_borrowed) return;
    host->is_borrowed = false;
    restore_bindings(host);
    restore_units(host, can);
    restore_switches(host->switches, shared_switches, COUNT(shared_switches));
    restore_pixels(host, can);
    restore_blending(host);
    restore_rasterizing(host);
    if (can->is_es)
        restore_es(&host->es);
    else
        restore_desktop(&host->desktop, can);
}
