// An antialiased target draws to samples that stand in for its textures. They belong to the
// texture, so targets that share it share them, and each is filled from the other when it is
// behind.
#include "gpu/gpu.h"
#include "gpu/pass.h"
#include "gpu/texture.h"

SscSamples *ssc_samples_for(SscTexture *texture, int face, int count, SscSite site) {
    SscSamples *samples = texture->samples;
    if (samples && samples->face == face && samples->count == count) return samples;
    const SscFormatFacts *facts = ssc_format_facts(texture->format);
    samples = ssc_allocate(sizeof *samples);
    *samples = (SscSamples){.face = face, .count = count};
    samples->buffer = ssc_gl_create(SSC_GL_RENDERBUFFER, samples);
    glBindRenderbuffer(GL_RENDERBUFFER, samples->buffer->name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, facts->stored, texture->width,
                                     texture->height);
    ssc_gl_check_memory(facts->size * (size_t)count * texture->width * texture->height, site);
    samples->framebuffer = ssc_gl_create(SSC_GL_FRAMEBUFFER, samples);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, ssc_framebuffer_open(samples->framebuffer, texture),
                              GL_RENDERBUFFER, samples->buffer->name);
    return texture->samples = samples;
}

void ssc_samples_resolve(SscTexture *texture) {
    const SscSamples *samples = texture->painter;
    texture->painter = NULL;
    GLuint to = ssc_texture_open(texture, samples->face, 0);
    // So that sRGB samples are averaged as light.
    ssc_settings_apply_plain(ssc_gpu(), to, SSC_WHOLE_TARGET, texture->format == SSC_SRGB8);
    ssc_framebuffer_copy(samples->framebuffer->name, texture);
    ssc_texture_close(texture);
}

// A pass reads only flat textures.
static SscTexture *copy_of_face(const SscTexture *cube, int face, SscSite site) {
    SscTexture *copy =
        ssc_texture_reserve(GL_TEXTURE_2D, cube->width, cube->height, cube->format, site);
    ssc_texture_open(cube, face, 0);
    ssc_texture_edit(copy);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, cube->width, cube->height);
    ssc_texture_close(cube);
    return copy;
}

// It draws them, since OpenGL ES cannot blit to samples.
void ssc_samples_load(SscSamples *samples, SscTexture *texture, SscSite site) {
    SscTexture *from =
        texture->kind == GL_TEXTURE_2D ? texture : copy_of_face(texture, samples->face, site);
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
