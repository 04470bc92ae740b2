// Reads pixels back from the GPU, as numbers or into a PNG file.
#include "core/heap.h"
#include "gpu/gpu.h"
#include "gpu/target.h"
#include "gpu/view.h"
#include "image/texels.h"

#include <math.h>
#include <string.h>

typedef struct {
    SscTexture *texture; // NULL for the screen of an embedded program
    int face;
} Surface;

static Surface surface_of(SscTarget *target, SscSite site) {
    ssc_target_prepare(ssc_gpu_flushed(), target, site);
    const SscAttachment *at =
        &target->attachments[target->slots ? __builtin_ctz(target->slots) : SSC_DEPTH_SLOT];
    return (Surface){at->texture, at->face};
}

static bool has_format(Surface surface, SscPixelFormat format) {
    return surface.texture && surface.texture->format == format;
}

// OpenGL 3.3, 4.3.1: only the window's own framebuffer can be read while it has several samples.
static void open_borrowed_screen(SscGpu *gpu, SscSite site) {
    ssc_gl_open(&gpu->device, gpu->screen->drawn, SSC_WHOLE_TARGET, false);
    if (gpu->screen->drawn && ssc_gl_has_samples())
        ssc_fault(site, "cannot read the host program's framebuffer, which is antialiased; draw to "
                        "a target, and read that");
}

// Binds a surface for reading, and returns where the box lies in its framebuffer.
static SscRectangle open_surface(Surface surface, SscRectangle box, SscSite site) {
    SscGpu *gpu = ssc_gpu_flushed();
    if (!surface.texture) {
        open_borrowed_screen(gpu, site);
        return ssc_target_scissor(gpu->screen, box);
    }
    ssc_texture_catch_up(surface.texture, site);
    ssc_texture_open(surface.texture, surface.face, 0);
    return box;
}

static void close_surface(Surface surface, SscSite site) {
    if (surface.texture) ssc_texture_close(surface.texture);
    ssc_gl_check(ssc_device(), site);
}

// Whether GL gives floats for the surface that is open, and not bytes.
static bool gives_floats(Surface surface) {
    return surface.texture ? ssc_texture_has_floats(surface.texture)
                           : ssc_gl_reads_floats(ssc_device());
}

// Works from the last pixel back, in place.
static void widen_bytes(ssc_vec4 *colors, ptrdiff_t count) {
    const float step = 1.0F / 255;
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        uint8_t bytes[4];
        memcpy(bytes, (char *)colors + 4 * i, sizeof bytes);
        colors[i] = (ssc_vec4){step * (float)bytes[0], step * (float)bytes[1],
                               step * (float)bytes[2], step * (float)bytes[3]};
    }
}

static void read_floats(Surface surface, SscRectangle box, ssc_vec4 *colors, SscSite site) {
    box = open_surface(surface, box, site);
    if (gives_floats(surface)) {
        ssc_gl_read_floats(box, colors);
    } else {
        ssc_gl_read_bytes(box, (uint8_t *)colors);
        widen_bytes(colors, (ptrdiff_t)box.width * box.height);
    }
    close_surface(surface, site);
}

// Only a shader can read depth in OpenGL ES.
static void read_depths(Surface surface, SscRectangle box, ssc_vec4 *colors, SscSite site) {
    ssc_gpu_flushed();
    ssc_texture_catch_up(surface.texture, site);
    SscTexture *depths = ssc_texture_crop(surface.texture, surface.face, 0, box, site);
    SscTexture *floats = ssc_texture_reserve(SSC_GL_TEXTURE, box.width, box.height, SSC_R32F, site);
    ssc_pass_to_texture(SSC_PASS_COPY, depths, floats, 0);
    read_floats((Surface){floats, 0}, (SscRectangle){0, 0, box.width, box.height}, colors, site);
    ssc_gl_delete(&depths->object);
    ssc_gl_delete(&floats->object);
}

static float linear_from_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static void read_stored(Surface surface, SscRectangle box, ssc_vec4 *colors, SscSite site) {
    (has_format(surface, SSC_DEPTH) ? read_depths : read_floats)(surface, box, colors, site);
    ptrdiff_t count = (ptrdiff_t)box.width * box.height;
    for (ssc_vec4 *c = colors; has_format(surface, SSC_SRGB8) && c < colors + count; c++)
        *c = (ssc_vec4){linear_from_srgb(c->x), linear_from_srgb(c->y), linear_from_srgb(c->z),
                        c->w};
}

static ssc_vec4 unweighed(ssc_vec4 color, float alpha, float most) {
    if (alpha == 0) return color;
    return (ssc_vec4){fminf(color.x / alpha, most), fminf(color.y / alpha, most),
                      fminf(color.z / alpha, most), alpha};
}

static void read_colors(Surface surface, SscRectangle box, ssc_vec4 *colors, SscSite site) {
    read_stored(surface, box, colors, site);
    if (!surface.texture || !ssc_texture_is_weighted(surface.texture)) return;
    float most = ssc_texture_has_floats(surface.texture) ? INFINITY : 1;
    for (ssc_vec4 *c = colors; c < colors + (ptrdiff_t)box.width * box.height; c++)
        *c = unweighed(*c, c->w, most);
}

static SscArray *read_all(Surface surface, ssc_ivec2 size, SscSite site) {
    SscArray *colors = ssc_array_new(&ssc_type_Vec4, (ptrdiff_t)size.x * size.y, NULL);
    read_colors(surface, (SscRectangle){0, 0, size.x, size.y}, colors->items, site);
    return colors;
}

SscArray *ssc_texture_read(SscTexture *texture, SscSite site) {
    return read_all((Surface){texture, 0}, ssc_texture_size(texture), site);
}

SscArray *ssc_target_read(SscTarget *target, SscSite site) {
    return read_all(surface_of(target, site), ssc_target_size(target), site);
}

ssc_vec4 ssc_read_pixel(int32_t x, int32_t y, SscSite site) {
    SscTarget *target = ssc_current_target();
    ssc_ivec2 size = ssc_target_size(target);
    if (x < 0 || y < 0 || x >= size.x || y >= size.y)
        ssc_fault(site, "pixel (%d, %d) is outside the target, which is %d by %d", x, y, size.x,
                  size.y);
    ssc_vec4 color;
    read_colors(surface_of(target, site), (SscRectangle){x, y, 1, 1}, &color, site);
    return color;
}

float ssc_target_read_depth(SscTarget *target, int32_t x, int32_t y) {
    const SscAttachment *at = &target->attachments[SSC_DEPTH_SLOT];
    ssc_vec4 depth;
    read_colors((Surface){at->texture, at->face}, (SscRectangle){x, y, 1, 1}, &depth, NULL);
    return depth.x;
}

static float srgb_from_linear(float value) {
    return value <= 0.0031308F ? value * 12.92F : powf(value, 1 / 2.4F) * 1.055F - 0.055F;
}

static uint8_t to_byte(float value) {
    return (uint8_t)lround(fminf(fmaxf(value, 0), 1) * 255.0);
}

// A file cannot hold light that covers nothing, so that gets the alpha which shows it over black.
static void read_blended_bytes(SscTexture *texture, uint8_t *bytes, SscSite site) {
    size_t count = (size_t)texture->width * (size_t)texture->height;
    ssc_vec4 *colors = ssc_heap_allocate(count * sizeof *colors, false, site);
    read_stored((Surface){ssc_view_refresh(texture, SSC_AS_WEIGHTED, site), 0},
                (SscRectangle){0, 0, texture->width, texture->height}, colors, site);
    for (const ssc_vec4 *c = colors; c < colors + count; c++) {
        float light = fminf(fmaxf(c->x, fmaxf(c->y, c->z)), 1);
        ssc_vec4 plain = unweighed(*c, fminf(fmaxf(c->w, light), 1), 1);
        const float parts[] = {plain.x, plain.y, plain.z};
        for (int i = 0; i < 3; i++)
            *bytes++ =
                to_byte(texture->format == SSC_SRGB8 ? srgb_from_linear(parts[i]) : parts[i]);
        *bytes++ = to_byte(plain.w);
    }
}

// Gives four for each pixel.
static void read_bytes(Surface surface, ssc_ivec2 size, uint8_t *bytes, SscSite site) {
    SscRectangle box = {0, 0, size.x, size.y};
    if (surface.texture && !ssc_texture_has_floats(surface.texture) &&
        !has_format(surface, SSC_DEPTH)) {
        ssc_gl_read_bytes(open_surface(surface, box, site), bytes);
        close_surface(surface, site);
        return;
    }
    size_t count = 4 * (size_t)size.x * (size_t)size.y;
    float *parts = ssc_heap_allocate(count * sizeof *parts, false, site);
    read_stored(surface, box, (ssc_vec4 *)parts, site);
    for (size_t i = 0; i < count; i++)
        bytes[i] = to_byte(parts[i]);
}

static void keep_channels(uint8_t *bytes, size_t count, size_t channels) {
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < channels; channel++)
            bytes[channels * i + channel] = bytes[4 * i + channel];
}

static void save(Surface surface, ssc_ivec2 size, bool with_alpha, SscString path, SscSite site) {
    bool is_grey = has_format(surface, SSC_DEPTH) || has_format(surface, SSC_R8) ||
                   has_format(surface, SSC_R32F);
    int channels = is_grey ? 1 : with_alpha ? 4 : 3;
    size_t count = (size_t)size.x * (size_t)size.y;
    uint8_t *pixels = ssc_heap_allocate(4 * count, false, site);
    if (with_alpha && surface.texture->alpha >= SSC_LIT)
        read_blended_bytes(surface.texture, pixels, site);
    else
        read_bytes(surface, size, pixels, site);
    keep_channels(pixels, count, (size_t)channels);

    SscBytes file = ssc_encode_png(pixels, size, channels, site);
    if (!file.bytes) ssc_fault(site, "cannot write `%s`: out of memory", ssc_string_to_c(path));
    SscString problem = ssc_write_file(path, (SscString){file.bytes, (ptrdiff_t)file.size});
    if (problem.length)
        ssc_fault(site, "cannot write `%s`: %s", ssc_string_to_c(path), problem.bytes);
}

void ssc_texture_save(SscTexture *texture, SscString path, SscSite site) {
    save((Surface){texture, 0}, ssc_texture_size(texture), true, path, site);
}

void ssc_screen_save(SscString path, SscSite site) {
    save(surface_of(ssc_screen(), site), ssc_target_size(ssc_screen()), false, path, site);
}
