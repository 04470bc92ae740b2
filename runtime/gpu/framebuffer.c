// Builds a target's framebuffers. One holds its textures. An antialiased target is drawn to a
// second one, of renderbuffers, and each texture is filled from that when it is next read.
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
    if (target->is_screen)
        own_texture(&target->attachments[0], size, target->srgb ? SSC_SRGB8 : SSC_RGBA8, site);
    if (!target->given_depth)
        own_texture(&target->attachments[SSC_DEPTH_SLOT], size, SSC_DEPTH, site);
    target->slots = 0;
    target->srgb = false;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscTexture *texture = target->attachments[slot].texture;
        if (!texture) continue;
        if (texture->width != size.x || texture->height != size.y)
            ssc_fault(site, "a target's textures must have one size, not %d by %d and %d by %d",
                      size.x, size.y, texture->width, texture->height);
        if (slot != SSC_DEPTH_SLOT) target->slots |= 1 << slot;
        target->srgb |= texture->format == SSC_SRGB8;
    }
}

static void open_framebuffer(SscGpu *gpu, SscTarget *target, SscGlObject **framebuffer) {
    if (!*framebuffer) *framebuffer = ssc_gl_create(SSC_GL_FRAMEBUFFER, target);
    target->drawn = (*framebuffer)->name;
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

static void attach_textures(SscGpu *gpu, SscTarget *target, SscSite site) {
    open_framebuffer(gpu, target, &target->framebuffer);
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        const SscAttachment *at = &target->attachments[slot];
        if (at->texture)
            glFramebufferTexture2D(GL_FRAMEBUFFER, point_of(slot),
                                   ssc_texture_face(at->texture, at->face), at->texture->name, 0);
    }
    check_complete(site);
}

static void attach_samples(SscGpu *gpu, SscTarget *target, int samples, SscSite site) {
    open_framebuffer(gpu, target, &target->multisampled);
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        SscAttachment *at = &target->attachments[slot];
        if (!at->texture) continue;
        const SscFormatFacts *facts = ssc_format_facts(at->texture->format);
        GLsizei width = at->texture->width;
        GLsizei height = at->texture->height;
        at->samples = ssc_gl_create(SSC_GL_RENDERBUFFER, target);
        glBindRenderbuffer(GL_RENDERBUFFER, at->samples->name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, facts->stored, width, height);
        ssc_gl_check_memory(facts->size * (size_t)samples * (size_t)width * (size_t)height, site);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point_of(slot), GL_RENDERBUFFER,
                                  at->samples->name);
    }
    check_complete(site);
    ssc_gl_clear(&gpu->applied, &(ssc_vec4){0});
}

void ssc_target_unbuild(SscTarget *target) {
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        SscTexture *texture = target->attachments[slot].texture;
        if (texture && texture->painter == target) ssc_target_resolve(target, texture);
    }
    ssc_gl_delete(&target->multisampled);
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++)
        ssc_gl_delete(&target->attachments[slot].samples);
    target->built = false;
    ssc_gpu()->marked = NULL;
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
        ssc_target_unbuild(target);
        gather_textures(target, site);
        attach_textures(gpu, target, site);
        int samples = target->samples < gpu->device.samples ? target->samples : gpu->device.samples;
        if (samples > 1) attach_samples(gpu, target, samples, site);
    }
    target->built = true;
    target->resizes = gpu->resizes;
}

void ssc_target_copy(SscGlObject *from, GLenum buffer, ssc_ivec2 size) {
    SscBindings *bound = &ssc_gpu()->device.bound;
    bool is_depth = buffer == GL_DEPTH_ATTACHMENT;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->name);
    if (!is_depth) glReadBuffer(buffer);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y,
                      is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, bound->framebuffer);
}

void ssc_target_resolve(SscTarget *target, SscTexture *texture) {
    texture->painter = NULL;
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++) {
        if (target->attachments[slot].texture != texture) continue;
        ssc_texture_open(texture, target->attachments[slot].face);
        ssc_target_copy(target->multisampled, point_of(slot), ssc_texture_size(texture));
        ssc_texture_close(texture);
    }
}
