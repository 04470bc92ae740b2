// Makes textures, sets how they are sampled, and keeps their mipmaps current.
#include "gpu/texture.h"

#include "gpu/gpu.h"

#include <string.h>

const SscFormatFacts *ssc_format_facts(SscPixelFormat format) {
    static const SscFormatFacts facts[] = {
        [SSC_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [SSC_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [SSC_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
        [SSC_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
        [SSC_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16},
        [SSC_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
        [SSC_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
    };
    return &facts[format];
}

void ssc_texture_edit(const SscTexture *texture) {
    ssc_gl_edit_texture(&ssc_gpu()->device.bound, texture->kind, texture->name);
}

static void send_sampling(const SscTexture *texture) {
    static const GLint shrinking[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    ssc_texture_edit(texture);
    glTexParameteri(texture->kind, GL_TEXTURE_MIN_FILTER, shrinking[texture->filter]);
    glTexParameteri(texture->kind, GL_TEXTURE_MAG_FILTER,
                    texture->filter == SSC_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(texture->kind, GL_TEXTURE_WRAP_S, wraps[texture->wrap_across]);
    glTexParameteri(texture->kind, GL_TEXTURE_WRAP_T, wraps[texture->wrap_up]);
    for (int form = 0; form < SSC_AS_STORED; form++)
        if (texture->views[form]) texture->views[form]->shown_version = 0;
}

// GL 3.3 cannot make mipmaps of depth.
void ssc_set_filter(SscTexture *texture, SscFilter filter) {
    if (filter == SSC_MIPMAP && texture->format == SSC_DEPTH) filter = SSC_LINEAR;
    if (texture->filter == filter) return;
    ssc_gpu_flushed();
    texture->filter = filter;
    send_sampling(texture);
}

void ssc_set_wraps(SscTexture *texture, SscWrap across, SscWrap up) {
    if (texture->wrap_across == across && texture->wrap_up == up) return;
    ssc_gpu_flushed();
    texture->wrap_across = across;
    texture->wrap_up = up;
    send_sampling(texture);
}

void ssc_set_wrap(SscTexture *texture, SscWrap wrap) {
    ssc_set_wraps(texture, wrap, wrap);
}

ssc_ivec2 ssc_texture_size(const SscTexture *texture) {
    return (ssc_ivec2){texture->width, texture->height};
}

void ssc_texture_check_size(GLenum kind, int32_t width, int32_t height, SscSite site) {
    const SscDevice *device = &ssc_gpu_flushed()->device;
    GLint limit = kind == GL_TEXTURE_2D ? device->texture_size : device->cube_size;
    if (width < 1 || height < 1 || width > limit || height > limit)
        ssc_fault(site, "a texture cannot be %d by %d pixels; this GPU takes 1 to %d each way",
                  width, height, limit);
}

static void allocate(SscTexture *texture, int32_t width, int32_t height, SscSite site) {
    const SscFormatFacts *facts = ssc_format_facts(texture->format);
    texture->width = width;
    texture->height = height;
    ssc_texture_mark(texture, NULL);
    ssc_texture_edit(texture);
    for (int face = 0; face < ssc_texture_faces(texture); face++) {
        glTexImage2D(ssc_texture_face(texture, face), 0, (GLint)facts->stored, width, height, 0,
                     facts->layout, facts->type, NULL);
        ssc_gl_check_memory(facts->size * (size_t)width * (size_t)height, site);
    }
}

SscTexture *ssc_texture_reserve(GLenum kind, int32_t width, int32_t height, SscPixelFormat format,
                                SscSite site) {
    ssc_texture_check_size(kind, width, height, site);
    SscTexture *texture = ssc_allocate(sizeof *texture);
    texture->object = ssc_gl_create(SSC_GL_TEXTURE, texture);
    texture->name = texture->object->name;
    texture->kind = kind;
    texture->format = format;
    texture->filter = SSC_LINEAR;
    texture->keeps_values = format == SSC_RGBA32F;
    send_sampling(texture);
    allocate(texture, width, height, site);
    return texture;
}

static GLenum attachment_point(const SscTexture *texture) {
    return texture->format == SSC_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

GLenum ssc_framebuffer_open(const SscGlObject *framebuffer, const SscTexture *like) {
    ssc_settings_apply_plain(ssc_gpu(), framebuffer->name, SSC_WHOLE_TARGET, false);
    GLenum buffer = like->format == SSC_DEPTH ? GL_NONE : GL_COLOR_ATTACHMENT0;
    glDrawBuffers(1, &buffer);
    glReadBuffer(buffer);
    return attachment_point(like);
}

void ssc_framebuffer_copy(GLuint from, const SscTexture *like) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBlitFramebuffer(0, 0, like->width, like->height, 0, 0, like->width, like->height,
                      like->format == SSC_DEPTH ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ssc_gpu()->device.bound.framebuffer);
}

GLuint ssc_texture_open(const SscTexture *texture, int face, int level) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->device.scratch) gpu->device.scratch = ssc_gl_create(SSC_GL_FRAMEBUFFER, gpu);
    glFramebufferTexture2D(GL_FRAMEBUFFER, ssc_framebuffer_open(gpu->device.scratch, texture),
                           ssc_texture_face(texture, face), texture->name, level);
    return gpu->device.scratch->name;
}

void ssc_texture_close(const SscTexture *texture) {
    SscDevice *device = &ssc_gpu()->device;
    ssc_gl_bind_framebuffer(&device->bound, device->scratch->name);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment_point(texture), GL_TEXTURE_2D, 0, 0);
}

static void blank(SscTexture *texture) {
    ssc_alpha_expect_fill(texture, SSC_CRISP, true, NULL);
    for (int face = 0; face < ssc_texture_faces(texture); face++) {
        ssc_texture_open(texture, face, 0);
        ssc_gl_clear(&ssc_gpu()->applied, &(ssc_vec4){0});
        ssc_texture_close(texture);
    }
}

static void expect_pixels(SscTexture *texture, const void *pixels, int32_t width, int32_t height) {
    if (!ssc_texture_has_alpha(texture)) return;
    uint32_t mask;
    memcpy(&mask, (uint8_t[]){0, 0, 0, 255}, sizeof mask);
    SscAlpha alpha = ssc_texture_has_floats(texture)
                         ? SSC_FILLED
                         : ssc_alpha_of_pixels(pixels, (size_t)width * (size_t)height, mask);
    ssc_alpha_expect_fill(texture, alpha, width == texture->width && height == texture->height,
                          NULL);
}

static SscTexture *filled(SscTexture *texture, const char *pixels) {
    const SscFormatFacts *facts = ssc_format_facts(texture->format);
    size_t face_size = facts->size * (size_t)texture->width * (size_t)texture->height;
    texture->is_image = pixels != NULL;
    if (pixels) expect_pixels(texture, pixels, texture->width, texture->height);
    if (!pixels) blank(texture);
    for (int face = 0; pixels && face < ssc_texture_faces(texture); face++)
        glTexSubImage2D(ssc_texture_face(texture, face), 0, 0, 0, texture->width, texture->height,
                        facts->layout, facts->type, pixels + (size_t)face * face_size);
    return texture;
}

SscTexture *ssc_texture_new(int32_t width, int32_t height, SscPixelFormat format,
                            const void *pixels, SscSite site) {
    return filled(ssc_texture_reserve(GL_TEXTURE_2D, width, height, format, site), pixels);
}

SscTexture *ssc_cube_texture_new(int32_t size, SscPixelFormat format, const void *pixels,
                                 SscSite site) {
    return filled(ssc_texture_reserve(GL_TEXTURE_CUBE_MAP, size, size, format, site), pixels);
}

void ssc_texture_resize(SscTexture *texture, int32_t width, int32_t height, SscSite site) {
    if (texture->width == width && texture->height == height) return;
    ssc_texture_check_size(texture->kind, width, height, site);
    if (texture->kind == GL_TEXTURE_CUBE_MAP && width != height)
        ssc_fault(site, "a cube texture's faces are square, and cannot be %d by %d", width, height);
    if (texture->source) ssc_fault(site, "a texture that shows an array cannot change its size");
    texture->resized = ++ssc_gpu()->resizes;
    ssc_samples_drop(texture);
    allocate(texture, width, height, site);
    blank(texture);
}

void ssc_texture_write(SscTexture *texture, int32_t x, int32_t y, int32_t width, int32_t height,
                       const void *pixels) {
    const SscFormatFacts *facts = ssc_format_facts(texture->format);
    ssc_gpu_flushed();
    expect_pixels(texture, pixels, width, height);
    ssc_texture_edit(texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, facts->layout, facts->type, pixels);
    ssc_texture_mark(texture, NULL);
}

void ssc_texture_catch_up(SscTexture *texture, SscSite site) {
    ssc_gpu()->marked = NULL;
    if (texture->painter) ssc_samples_resolve(texture);
    if (texture->source) ssc_texture_follow_source(texture, site);
}

void ssc_texture_refresh(SscTexture *texture, SscSite site) {
    ssc_texture_catch_up(texture, site);
    if (!ssc_texture_lacks_mipmaps(texture)) return;
    ssc_texture_edit(texture);
    glGenerateMipmap(texture->kind);
    texture->mipmaps_version = texture->version;
}

void ssc_texture_keep_values(SscTexture *texture, bool on) {
    if (texture->keeps_values == on) return;
    ssc_gpu_flushed()->marked = NULL;
    texture->keeps_values = on;
}
