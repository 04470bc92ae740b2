// GL's settings for a draw, each set with no call that would change nothing. They are in line, as
// draws that cannot merge come through here.
#pragma once

#include "device/device.h"

#include <glad/gl.h>

// Adds colours that are already multiplied by their alpha. It follows the modes of SscBlend.
enum { SSC_BLEND_ADD_WEIGHTED = SSC_BLEND_PREMULTIPLIED + 1 };

static inline void ssc_gl_enable(GLenum capability, bool on) {
    if (on) glEnable(capability);
    if (!on) glDisable(capability);
}

// These three note the new value, and say whether GL must be told.

static inline bool ssc_gl_changes(uint8_t *known, unsigned value) {
    if (*known == value) return false;
    *known = (uint8_t)value;
    return true;
}

static inline bool ssc_gl_moves(SscRectangle *known, SscRectangle value) {
    if (ssc_same_bits(known, &value, sizeof value)) return false;
    *known = value;
    return true;
}

// For a setting whose 0 is off, which this sees to.
static inline bool ssc_gl_changes_mode(uint8_t *known, GLenum capability, unsigned mode) {
    bool was_on = *known != 0 && *known != 0xff;
    if (!ssc_gl_changes(known, mode)) return false;
    if (!mode || !was_on) ssc_gl_enable(capability, mode != 0);
    return mode != 0;
}

static inline void ssc_gl_set_framebuffer(SscDevice *device, SscGlName name) {
    SscGlState *state = &device->state;
    if (state->framebuffer != name) glBindFramebuffer(GL_FRAMEBUFFER, state->framebuffer = name);
}

static inline void ssc_gl_set_viewport(SscDevice *device, SscRectangle box) {
    if (ssc_gl_moves(&device->state.viewport, box)) glViewport(box.x, box.y, box.width, box.height);
}

static inline void ssc_gl_set_scissor(SscDevice *device, SscRectangle box) {
    bool on = box.width >= 0;
    if (ssc_gl_changes(&device->state.scissoring, on)) ssc_gl_enable(GL_SCISSOR_TEST, on);
    if (on && ssc_gl_moves(&device->state.scissor, box))
        glScissor(box.x, box.y, box.width, box.height);
}

static inline void ssc_gl_set_blend(SscDevice *device, unsigned blend) {
    static const GLenum factors[][4] = {
        [SSC_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SSC_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [SSC_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SSC_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                     GL_ONE_MINUS_SRC_ALPHA},
        [SSC_BLEND_ADD_WEIGHTED] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    };
    const GLenum *factor = factors[blend];
    if (ssc_gl_changes_mode(&device->state.blend, GL_BLEND, blend))
        glBlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
}

static inline void ssc_gl_set_color_write(SscDevice *device, bool on) {
    if (ssc_gl_changes(&device->state.color_write, on)) glColorMask(on, on, on, on);
}

static inline void ssc_gl_set_depth_write(SscDevice *device, bool on) {
    if (ssc_gl_changes(&device->state.depth_write, on)) glDepthMask(on);
}

static inline void ssc_gl_set_depth(SscDevice *device, bool test, SscCompare compare, bool write) {
    static const GLenum functions[] = {GL_LESS,   GL_LEQUAL,  GL_EQUAL,
                                       GL_GEQUAL, GL_GREATER, GL_ALWAYS};
    if (ssc_gl_changes(&device->state.depth_test, test)) ssc_gl_enable(GL_DEPTH_TEST, test);
    if (!test) return;
    if (ssc_gl_changes(&device->state.compare, compare)) glDepthFunc(functions[compare]);
    ssc_gl_set_depth_write(device, write);
}

static inline void ssc_gl_set_bias(SscDevice *device, float slope, float steps) {
    SscGlState *state = &device->state;
    bool on = slope != 0 || steps != 0;
    if (ssc_gl_changes(&state->biasing, on)) {
        ssc_gl_enable(GL_POLYGON_OFFSET_FILL, on);
        if (device->can.draws_wireframe) ssc_gl_enable(GL_POLYGON_OFFSET_LINE, on);
    }
    if (on && (slope != state->bias_slope || steps != state->bias_steps))
        glPolygonOffset(state->bias_slope = slope, state->bias_steps = steps);
}

static inline void ssc_gl_set_cull(SscDevice *device, SscCull cull) {
    if (ssc_gl_changes_mode(&device->state.cull, GL_CULL_FACE, cull))
        glCullFace(cull == SSC_CULL_BACK ? GL_BACK : GL_FRONT);
}

// The last three do nothing where the device has no such switch.

static inline void ssc_gl_set_wireframe(SscDevice *device, bool on) {
    if (ssc_gl_changes(&device->state.wireframe, on) && device->can.draws_wireframe)
        glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
}

static inline void ssc_gl_set_srgb(SscDevice *device, bool on) {
    if (ssc_gl_changes(&device->state.srgb, on) && device->can.switches_srgb)
        ssc_gl_enable(GL_FRAMEBUFFER_SRGB, on);
}

// Whether gl_PointSize counts, as in ES it always does.
static inline void ssc_gl_set_point_size(SscDevice *device, bool on) {
    if (ssc_gl_changes(&device->state.point_size, on) && !device->can.is_es)
        ssc_gl_enable(GL_PROGRAM_POINT_SIZE, on);
}
