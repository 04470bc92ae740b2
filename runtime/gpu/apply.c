// Brings GL's state to the settings of a batch, with no call that would change nothing.
#include "gpu/gpu.h"
#include "gpu/target.h"

#include <string.h>

void ssc_settings_forget(SscApplied *applied) {
    memset(applied, 0xff, sizeof *applied);
    applied->version = 0;
}

// Notes the new value, and says whether GL must be told.
static bool changes(uint8_t *applied, unsigned value) {
    if (*applied == value) return false;
    *applied = (uint8_t)value;
    return true;
}

static bool moves(SscRectangle *applied, SscRectangle value) {
    if (ssc_same_bits(applied, &value, sizeof value)) return false;
    *applied = value;
    return true;
}

static void apply_switch(uint8_t *applied, GLenum capability, bool on) {
    if (changes(applied, on)) ssc_gl_enable(capability, on);
}

// For a setting whose 0 is off. Says whether it has changed to a mode that GL must be told.
static bool changes_mode(uint8_t *applied, GLenum capability, unsigned mode) {
    bool was_on = *applied != 0 && *applied != 0xff;
    if (!changes(applied, mode)) return false;
    if (!mode || !was_on) ssc_gl_enable(capability, mode != 0);
    return mode != 0;
}

// A mode of the runtime's own, after those of SscBlend.
enum { ADD_WEIGHTED = SSC_BLEND_PREMULTIPLIED + 1 };

static void apply_blend(SscApplied *applied, unsigned blend) {
    static const GLenum factors[][4] = {
        [SSC_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SSC_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [SSC_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SSC_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                     GL_ONE_MINUS_SRC_ALPHA},
        [ADD_WEIGHTED] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    };
    const GLenum *factor = factors[blend];
    if (changes_mode(&applied->blend, GL_BLEND, blend))
        glBlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
}

static void apply_depth_write(SscApplied *applied, bool on) {
    if (changes(&applied->depth_write, on)) glDepthMask(on);
}

static void apply_depth(SscApplied *applied, const SscSettings *settings) {
    static const GLenum functions[] = {GL_LESS,   GL_LEQUAL,  GL_EQUAL,
                                       GL_GEQUAL, GL_GREATER, GL_ALWAYS};
    apply_switch(&applied->depth_test, GL_DEPTH_TEST, settings->depth_test);
    if (!settings->depth_test) return;
    if (changes(&applied->compare, settings->compare)) glDepthFunc(functions[settings->compare]);
    apply_depth_write(applied, settings->depth_write);
}

static void apply_bias(SscApplied *applied, float slope, float steps) {
    bool on = slope != 0 || steps != 0;
    if (changes(&applied->biasing, on)) {
        ssc_gl_enable(GL_POLYGON_OFFSET_FILL, on);
        ssc_gl_enable(GL_POLYGON_OFFSET_LINE, on);
    }
    if (on && (slope != applied->bias_slope || steps != applied->bias_steps))
        glPolygonOffset(applied->bias_slope = slope, applied->bias_steps = steps);
}

static void apply_faces(SscApplied *applied, const SscSettings *settings) {
    if (changes_mode(&applied->cull, GL_CULL_FACE, settings->cull))
        glCullFace(settings->cull == SSC_CULL_BACK ? GL_BACK : GL_FRONT);
    if (changes(&applied->wireframe, settings->wireframe))
        glPolygonMode(GL_FRONT_AND_BACK, settings->wireframe ? GL_LINE : GL_FILL);
}

static void apply_scissor(SscApplied *applied, SscRectangle box) {
    apply_switch(&applied->scissoring, GL_SCISSOR_TEST, box.width >= 0);
    if (box.width >= 0 && moves(&applied->scissor, box))
        glScissor(box.x, box.y, box.width, box.height);
}

static void apply_viewport(SscApplied *applied, const SscSettings *settings) {
    SscRectangle box = settings->viewport;
    if (box.width < 0) {
        ssc_ivec2 size = ssc_target_size(settings->target);
        box = (SscRectangle){0, 0, size.x, size.y};
    }
    box.x += settings->target->origin.x;
    box.y += settings->target->origin.y;
    if (moves(&applied->viewport, box)) glViewport(box.x, box.y, box.width, box.height);
}

// GL fills a slot that the shader does not write with anything it likes, unless it is masked.
static void apply_color_writes(SscApplied *applied, unsigned slots, unsigned written) {
    for (GLuint slot = 0; slots >> slot; slot++) {
        GLboolean on = written >> slot & 1;
        if (changes(&applied->color_writes[slot], on)) glColorMaski(slot, on, on, on, on);
    }
}

static SscSettings with_overlay(SscSettings settings, unsigned overlay) {
    if (!overlay) return settings;
    settings.blend = (uint8_t)ssc_blend_of(&settings, overlay);
    if (overlay & SSC_HOW_PICTURE && settings.blend == SSC_BLEND_ALPHA)
        settings.blend = SSC_BLEND_PREMULTIPLIED;
    if (overlay & SSC_HOW_PICTURE && settings.blend == SSC_BLEND_ADD) settings.blend = ADD_WEIGHTED;
    settings.depth_test = settings.wireframe = false;
    settings.cull = SSC_CULL_OFF;
    return settings;
}

static void apply_all(SscApplied *applied, SscSettings settings, SscDemands demands) {
    const SscTarget *target = settings.target;
    apply_viewport(applied, &settings);
    apply_scissor(applied, ssc_target_scissor(target, settings.scissor));
    apply_blend(applied, settings.blend);
    apply_depth(applied, &settings);
    apply_bias(applied, settings.bias_slope, settings.bias_steps);
    apply_faces(applied, &settings);
    apply_color_writes(applied, target->slots, settings.color_write ? demands.outputs : 0);
    apply_switch(&applied->srgb, GL_FRAMEBUFFER_SRGB, target->srgb);
    apply_switch(&applied->point_size, GL_PROGRAM_POINT_SIZE, demands.sets_point_size);
}

void ssc_settings_apply(SscGpu *gpu, const SscSettings *settings, uint64_t version,
                        SscDemands demands) {
    SscApplied *applied = &gpu->applied;
    ssc_gl_bind_framebuffer(&gpu->device.bound, settings->target->drawn);
    apply_all(applied, with_overlay(*settings, demands.overlay), demands);
    applied->version = version;
    applied->demands = demands;
}

void ssc_settings_apply_plain(SscGpu *gpu, GLuint framebuffer, SscRectangle scissor, bool srgb) {
    SscApplied *applied = &gpu->applied;
    ssc_gl_bind_framebuffer(&gpu->device.bound, framebuffer);
    apply_scissor(applied, scissor);
    apply_depth_write(applied, true);
    static const uint8_t all_on[SSC_GL_COLOR_SLOTS] = {1, 1, 1, 1, 1, 1, 1, 1};
    if (!ssc_same_bits(applied->color_writes, all_on, sizeof all_on))
        apply_color_writes(applied, 0xff, 0xff);
    apply_switch(&applied->srgb, GL_FRAMEBUFFER_SRGB, srgb);
    applied->version = 0;
}

void ssc_gl_clear(SscApplied *applied, const ssc_vec4 *color) {
    if (color && !ssc_same_bits(color, &applied->clear_color, sizeof *color)) {
        applied->clear_color = *color;
        glClearColor(color->x, color->y, color->z, color->w);
    }
    glClear(GL_DEPTH_BUFFER_BIT | (color ? GL_COLOR_BUFFER_BIT : 0));
}
