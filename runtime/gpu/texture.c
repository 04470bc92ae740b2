// Makes textures, sets how they are sampled, and keeps their mipmaps current.
#include "gpu/texture.h"

#include "device/framebuffer.h"
#include "device/texture.h"
#include "gpu/filter.h"
#include "gpu/gpu.h"

#include <string.h>

static void send_sampling(const SscTexture *texture) {
    ssc_gl_texture_set_sampling(texture->object, texture->filter, !texture->is_unfiltered,
                                texture->wrap_across, texture->wrap_up);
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

void ssc_texture_check_size(SscGlKind kind, int32_t width, int32_t height, SscSite site) {
    const SscAbilities *can = &ssc_gpu_flushed()->device.can;
    int limit = kind == SSC_GL_TEXTURE ? can->texture_size : can->cube_size;
    if (width < 1 || height < 1 || width > limit || height > limit)
        ssc_fault(site, "a texture cannot be %d by %d pixels; this GPU takes 1 to %d each way",
                  width, height, limit);
}

static void allocate(SscTexture *texture, int32_t width, int32_t height, SscSite site) {
    texture->width = width;
    texture->height = height;
    ssc_texture_mark(texture, NULL);
    ssc_gl_texture_allocate(texture->object, texture->format, 0, ssc_texture_size(texture), site);
}

SscTexture *ssc_texture_reserve(SscGlKind kind, int32_t width, int32_t height,
                                SscPixelFormat format, SscSite site) {
    ssc_texture_check_size(kind, width, height, site);
    SscTexture *texture = ssc_allocate(sizeof *texture);
    texture->object = ssc_gl_create(ssc_device(), kind, texture);
    texture->name = texture->object->name;
    texture->kind = kind;
    texture->format = format;
    texture->filter = SSC_LINEAR;
    texture->is_unfiltered = ssc_device()->can.unfiltered_formats >> format & 1;
    texture->keeps_values = format == SSC_RGBA32F;
    send_sampling(texture);
    allocate(texture, width, height, site);
    return texture;
}

static int slot_for(const SscTexture *texture) {
    return texture->format == SSC_DEPTH ? SSC_DEPTH_SLOT : 0;
}

int ssc_framebuffer_open(const SscGlObject *framebuffer, const SscTexture *like) {
    ssc_gl_open(ssc_device(), framebuffer->name, SSC_WHOLE_TARGET, false);
    ssc_gl_choose_slots(like->format != SSC_DEPTH);
    return slot_for(like);
}

void ssc_framebuffer_copy(SscGlName from, const SscTexture *like) {
    ssc_gl_copy(ssc_device(), from, (SscRectangle){0, 0, like->width, like->height},
                (ssc_ivec2){0, 0}, like->format == SSC_DEPTH);
}

SscGlName ssc_texture_open(const SscTexture *texture, int face, int level) {
    SscGpu *gpu = ssc_gpu();
    if (!gpu->scratch) gpu->scratch = ssc_gl_create(&gpu->device, SSC_GL_FRAMEBUFFER, gpu);
    ssc_gl_attach(ssc_framebuffer_open(gpu->scratch, texture), texture->object, face, level);
    return gpu->scratch->name;
}

void ssc_texture_close(const SscTexture *texture) {
    ssc_gl_open(ssc_device(), ssc_gpu()->scratch->name, SSC_WHOLE_TARGET, false);
    ssc_gl_attach(slot_for(texture), NULL, 0, 0);
}

SscTexture *ssc_texture_crop(const SscTexture *texture, int face, int level, SscRectangle box,
                             SscSite site) {
    SscTexture *part =
        ssc_texture_reserve(SSC_GL_TEXTURE, box.width, box.height, texture->format, site);
    SscGlObject *framebuffer = ssc_gl_create(ssc_device(), SSC_GL_FRAMEBUFFER, part);
    SscGlName from = ssc_texture_open(texture, face, level);
    ssc_gl_attach(ssc_framebuffer_open(framebuffer, part), part->object, 0, 0);
    ssc_gl_copy(ssc_device(), from, box, (ssc_ivec2){0, 0}, texture->format == SSC_DEPTH);
    ssc_texture_close(texture);
    ssc_gl_delete(&framebuffer);
    return part;
}

static void blank(SscTexture *texture) {
    ssc_alpha_expect_fill(texture, SSC_CRISP, true, NULL);
    for (int face = 0; face < ssc_texture_faces(texture); face++) {
        ssc_texture_open(texture, face, 0);
        ssc_gl_clear(ssc_device(), &(ssc_vec4){0});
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
    size_t face_size =
        ssc_pixel_size(texture->format) * (size_t)texture->width * (size_t)texture->height;
    texture->is_image = pixels != NULL;
    if (pixels) expect_pixels(texture, pixels, texture->width, texture->height);
    if (!pixels) blank(texture);
    for (int face = 0; pixels && face < ssc_texture_faces(texture); face++)
        ssc_gl_texture_write(texture->object, texture->format, face,
                             (SscRectangle){0, 0, texture->width, texture->height},
                             pixels + (size_t)face * face_size);
    return texture;
}

SscTexture *ssc_texture_new(int32_t width, int32_t height, SscPixelFormat format,
                            const void *pixels, SscSite site) {
    return filled(ssc_texture_reserve(SSC_GL_TEXTURE, width, height, format, site), pixels);
}

SscTexture *ssc_cube_texture_new(int32_t size, SscPixelFormat format, const void *pixels,
                                 SscSite site) {
    return filled(ssc_texture_reserve(SSC_GL_CUBE, size, size, format, site), pixels);
}

void ssc_texture_resize(SscTexture *texture, int32_t width, int32_t height, SscSite site) {
    if (texture->width == width && texture->height == height) return;
    ssc_texture_check_size(texture->kind, width, height, site);
    if (texture->kind == SSC_GL_CUBE && width != height)
        ssc_fault(site, "a cube texture's faces are square, and cannot be %d by %d", width, height);
    if (texture->source) ssc_fault(site, "a texture that shows an array cannot change its size");
    texture->resized = ++ssc_gpu()->resizes;
    ssc_samples_drop(texture);
    allocate(texture, width, height, site);
    blank(texture);
}

void ssc_texture_write(SscTexture *texture, int32_t x, int32_t y, int32_t width, int32_t height,
                       const void *pixels) {
    ssc_gpu_flushed();
    expect_pixels(texture, pixels, width, height);
    ssc_gl_texture_write(texture->object, texture->format, 0, (SscRectangle){x, y, width, height},
                         pixels);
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
    if (texture->is_unfiltered)
        ssc_make_unfiltered_mipmaps(texture, site);
    else
        ssc_gl_texture_make_mipmaps(texture->object);
    texture->mipmaps_version = texture->version;
}

void ssc_texture_keep_values(SscTexture *texture, bool on) {
    if (texture->keeps_values == on) return;
    ssc_gpu_flushed()->marked = NULL;
    texture->keeps_values = on;
}
