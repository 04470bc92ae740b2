// Builds a target's framebuffer, of its textures or of the samples that stand in for them.
#include "gpu/gpu.h"
#include "gpu/target.h"

static GLenum point_of(int slot) {
    return slot == SSC_DEPTH_SLOT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

static void own_texture(SscAttachment *at, ssc_ivec2 size, SscPixelFormat format, SscSite site) {
    if (at->texture && at->texture->format == format)
        ssc_texture_resize(at->texture, size.x, size.y, site);
    else
        at->texture = ssc_texture_new(size.x, size.y, format, NULL, site);
}

static void gather_textures(SscTarget *target, SscSite site) {
    ssc_ivec2 size = ssc_target_size(target);
    if (target->is_screen) {
        own_texture(&target->attachments[0], size, target->srgb ? SSC_SRGB8 : SSC_RGBA8, site);
        target->attachments[0].texture->keeps_values = true; // the window ignores its alpha
    }
    if (!target->given_depth)
        own_texture(&target->attachments[SSC_DEPTH_SLOT], size, SSC_DEPTH, site);
    target->slots = 0;
    target->srgb = target->has_floats = target->follows_arrays = false;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscTexture *texture = target->attachments[slot].texture;
        if (!texture) continue;
        if (texture->width != size.x || texture->height != size.y)
            ssc_fault(site, "a target's textures must have one size, not %d by %d and %d by %d",
                      size.x, size.y, texture->width, texture->height);
        if (slot != SSC_DEPTH_SLOT) target->slots |= 1 << slot;
        target->srgb |= texture->format == SSC_SRGB8;
        target->has_floats |= ssc_texture_has_floats(texture);
        target->follows_arrays |= texture->source != NULL;
    }
}

static void open_framebuffer(SscGpu *gpu, SscTarget *target) {
    if (!target->framebuffer) target->framebuffer = ssc_gl_create(SSC_GL_FRAMEBUFFER, target);
    target->drawn = target->framebuffer->name;
    ssc_settings_apply_plain(gpu, target->drawn, SSC_WHOLE_TARGET, false);
    GLenum buffers[SSC_GL_COLOR_SLOTS];
    for (int slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++)
        buffers[slot] = target->slots >> slot & 1 ? point_of(slot) : GL_NONE;
    glDrawBuffers(target->slots ? 32 - __builtin_clz(target->slots) : 1, buffers);
    glReadBuffer(buffers[0]);
}

static void check_complete(SscSite site) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        ssc_fault(site, "this GPU cannot draw to these textures together (status 0x%04x)", status);
}

static void gather_samples(SscTarget *target, int count, SscSite site) {
    for (SscAttachment *at = target->attachments; at < target->attachments + SSC_TARGET_SLOTS; at++)
        at->samples =
            at->texture && count > 1 ? ssc_samples_for(at->texture, at->face, count, site) : NULL;
}

static void attach_all(SscGpu *gpu, SscTarget *target, SscSite site) {
    open_framebuffer(gpu, target);
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscAttachment *at = &target->attachments[slot];
        if (at->samples)
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, point_of(slot), GL_RENDERBUFFER,
                                      at->samples->buffer->name);
        else if (at->texture)
            glFramebufferTexture2D(GL_FRAMEBUFFER, point_of(slot),
                                   ssc_texture_face(at->texture, at->face), at->texture->name, 0);
    }
    check_complete(site);
}

// A texture may be shared with a target that was resized.
static bool kept_its_size(const SscTarget *target) {
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscTexture *texture = target->attachments[slot].texture;
        if (texture && texture->resized > target->resizes) return false;
    }
    return true;
}

void ssc_target_build(SscGpu *gpu, SscTarget *target, SscSite site) {
    if (!target->borrowed && !(target->built && kept_its_size(target))) {
        gpu->marked = NULL;
        gather_textures(target, site);
        int most = gpu->device.samples;
        gather_samples(target, target->samples < most ? target->samples : most, site);
        attach_all(gpu, target, site);
    }
    target->built = true;
    target->resizes = gpu->resizes;
}
