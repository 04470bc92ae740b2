// An antialiased target draws to samples that stand in for its textures. They belong to the
// texture, so targets that share it share them, and each is filled from the other when it is
// behind.
#include "device/framebuffer.h"
#include "gpu/gpu.h"
#include "gpu/pass.h"
#include "gpu/texture.h"

SscSamples *ssc_samples_for(SscTexture *texture, int face, int count, SscSite site) {
    SscSamples *samples = texture->samples;
    if (samples && samples->face == face && samples->count == count) return samples;
    samples = ssc_allocate(sizeof *samples);
    *samples = (SscSamples){.face = face, .count = count};
    samples->buffer = ssc_gl_renderbuffer_new(ssc_device(), samples, texture->format, count,
                                              ssc_texture_size(texture), site);
    samples->framebuffer = ssc_gl_create(ssc_device(), SSC_GL_FRAMEBUFFER, samples);
    ssc_gl_attach(ssc_framebuffer_open(samples->framebuffer, texture), samples->buffer, 0, 0);
    return texture->samples = samples;
}

void ssc_samples_resolve(SscTexture *texture) {
    const SscSamples *samples = texture->painter;
    texture->painter = NULL;
    SscGlName to = ssc_texture_open(texture, samples->face, 0);
    // So that sRGB samples are averaged as light.
    ssc_gl_open(ssc_device(), to, SSC_WHOLE_TARGET, texture->format == SSC_SRGB8);
    ssc_framebuffer_copy(samples->framebuffer->name, texture);
    ssc_texture_close(texture);
}

// It draws them, since OpenGL ES cannot blit to samples. A pass reads only flat textures.
void ssc_samples_load(SscSamples *samples, SscTexture *texture, SscSite site) {
    SscRectangle whole = {0, 0, texture->width, texture->height};
    SscTexture *from = texture->kind == SSC_GL_TEXTURE
                           ? texture
                           : ssc_texture_crop(texture, samples->face, 0, whole, site);
    ssc_pass_to_framebuffer(texture->format == SSC_DEPTH ? SSC_PASS_COPY_DEPTH : SSC_PASS_COPY,
                            from, samples->framebuffer->name);
    if (from != texture) ssc_gl_delete(&from->object);
    samples->version = texture->version;
}

void ssc_samples_drop(SscTexture *texture) {
    if (texture->samples) ssc_gl_delete(&texture->samples->framebuffer);
    if (texture->samples) ssc_gl_delete(&texture->samples->buffer);
    texture->samples = texture->painter = NULL;
}
