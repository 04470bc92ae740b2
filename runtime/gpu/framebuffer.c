// Builds a target's framebuffer, of its textures or of the samples that stand in for them.
#include "gpu/gpu.h"
#include "gpu/target.h"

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
    target->slots = target->unblended_slots = 0;
    target->srgb = target->has_floats = target->follows_arrays = false;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscTexture *texture = target->attachments[slot].texture;
        if (!texture) continue;
        if (texture->width != size.x || texture->height != size.y)
            ssc_fault(site, "a target's textures must have one size, not %d by %d and %d by %d",
                      size.x, size.y, texture->width, texture->height);
        if (slot != SSC_DEPTH_SLOT) target->slots |= 1 << slot;
        if (ssc_device()->can.unblended_formats >> texture->format & 1)
            target->unblended_slots |= 1 << slot;
        target->srgb |= texture->format == SSC_SRGB8;
        target->has_floats |= ssc_texture_has_floats(texture);
        target->follows_arrays |= texture->source != NULL;
    }
}

static void open_framebuffer(SscGpu *gpu, SscTarget *target) {
    if (!target->framebuffer)
        target->framebuffer = ssc_gl_create(ssc_device(), SSC_GL_FRAMEBUFFER, target);
    target->drawn = target->framebuffer->name;
    ssc_gl_open(&gpu->device, target->drawn, SSC_WHOLE_TARGET, false);
    ssc_gl_choose_slots(target->chosen_slots = target->slots);
}

static int count_samples(const SscTarget *target, const SscAbilities *can) {
    int count = target->samples;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscTexture *texture = target->attachments[slot].texture;
        if (texture && count > can->samples[texture->format]) count = can->samples[texture->format];
    }
    return count;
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
        if (at->texture)
            ssc_gl_attach(slot, at->samples ? at->samples->buffer : at->texture->object, at->face,
                          0);
    }
    ssc_gl_check_complete(site);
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
        gather_samples(target, count_samples(target, &gpu->device.can), site);
        attach_all(gpu, target, site);
    }
    target->built = true;
    target->resizes = gpu->resizes;
}
