// Textures that follow an array. Before one is read or drawn to, what changed is sent again.
#include "core/types.h"
#include "gpu/gpu.h"
#include "gpu/texture.h"

// Numbers that GL cannot take as they are go through the stack, this many at a time.
enum { CHUNK = 16384 };

typedef struct {
    SscPixelFormat format;
    GLenum layout, type;
} Reading;

static Reading reading_of(const SscType *element) {
    static const GLenum layouts[] = {[2] = GL_RG, [3] = GL_RGB, [4] = GL_RGBA};
    switch (element->kind) {
    case SSC_KIND_VECTOR: return (Reading){SSC_RGBA32F, layouts[element->count], GL_FLOAT};
    case SSC_KIND_UINT8: return (Reading){SSC_R8, GL_RED, GL_UNSIGNED_BYTE};
    case SSC_KIND_UINT32: return (Reading){SSC_RGBA8, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8};
    default: return (Reading){SSC_R32F, GL_RED, GL_FLOAT};
    }
}

static void check_count(const SscArray *pixels, int32_t width, int32_t height, int faces,
                        SscSite site) {
    ptrdiff_t needed = (ptrdiff_t)width * height * faces;
    if (pixels->count != needed)
        ssc_fault(site, "a %s of %d by %d needs %td pixels, but its array has %td",
                  faces == 1 ? "texture" : "cube texture", width, height, needed, pixels->count);
}

static SscTexture *following(GLenum kind, SscArray *pixels, int32_t width, int32_t height,
                             SscSite site) {
    ssc_texture_check_size(kind, width, height, site);
    check_count(pixels, width, height, kind == GL_TEXTURE_2D ? 1 : 6, site);
    SscTexture *texture =
        ssc_texture_reserve(kind, width, height, reading_of(pixels->element).format, site);
    texture->source = pixels;
    return texture;
}

SscTexture *ssc_texture_of_array(SscArray *pixels, int32_t width, int32_t height, SscSite site) {
    return following(GL_TEXTURE_2D, pixels, width, height, site);
}

SscTexture *ssc_texture_of_image(SscArray *pixels, int32_t width, int32_t height, SscSite site) {
    SscTexture *texture = ssc_texture_of_array(pixels, width, height, site);
    texture->is_image = true;
    return texture;
}

SscTexture *ssc_cube_texture_of_array(SscArray *pixels, int32_t size, SscSite site) {
    return following(GL_TEXTURE_CUBE_MAP, pixels, size, size, site);
}

typedef union {
    float numbers[CHUNK];
    uint32_t colors[CHUNK];
} Chunk;

static bool needs_converting(const SscTexture *texture) {
    SscKind kind = texture->source->element->kind;
    return kind == SSC_KIND_FLOAT || kind == SSC_KIND_INT || ssc_texture_is_weighted(texture);
}

static uint32_t weighted(uint32_t color) {
    uint32_t alpha = color & 255;
    uint32_t result = alpha;
    for (int shift = 8; shift < 32; shift += 8)
        result |= ((color >> shift & 255) * alpha + 127) / 255 << shift;
    return result;
}

static const void *as_gl_reads(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count,
                               Chunk *chunk) {
    const SscArray *pixels = texture->source;
    if (!needs_converting(texture)) return ssc_element(pixels, from);
    if (pixels->element->kind == SSC_KIND_FLOAT)
        for (ptrdiff_t i = 0; i < count; i++)
            chunk->numbers[i] = (float)SSC_ITEMS(double, pixels)[from + i];
    else if (pixels->element->kind == SSC_KIND_INT)
        for (ptrdiff_t i = 0; i < count; i++)
            chunk->numbers[i] = (float)SSC_ITEMS(int32_t, pixels)[from + i];
    else
        for (ptrdiff_t i = 0; i < count; i++)
            chunk->colors[i] = weighted(SSC_ITEMS(uint32_t, pixels)[from + i]);
    return chunk;
}

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

// Sends the largest rectangle that starts at element `from`, and returns its number of pixels.
static ptrdiff_t send_rectangle(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count) {
    Chunk chunk;
    if (needs_converting(texture)) count = least(count, CHUNK);
    ptrdiff_t x = from % texture->width;
    ptrdiff_t y = from / texture->width % texture->height;
    ptrdiff_t width = least(count, texture->width - x);
    ptrdiff_t height = width == texture->width ? least(count / width, texture->height - y) : 1;
    Reading reading = reading_of(texture->source->element);
    glTexSubImage2D(ssc_texture_face(texture, (int)(from / texture->width / texture->height)), 0,
                    (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height, reading.layout,
                    reading.type, as_gl_reads(texture, from, width * height, &chunk));
    return width * height;
}

static SscAlpha alpha_of(const SscArray *pixels, SscRange range) {
    if (pixels->element->kind == SSC_KIND_UINT32)
        return ssc_alpha_of_pixels(ssc_element(pixels, range.from), (size_t)(range.to - range.from),
                                   255);
    return reading_of(pixels->element).layout == GL_RGBA ? SSC_FILLED : SSC_OPAQUE;
}

static void send_range(SscTexture *texture, SscRange range, SscSite site) {
    if (range.from == range.to) return;
    ssc_alpha_expect_fill(texture, alpha_of(texture->source, range),
                          range.to - range.from == texture->source->count, site);
    if (texture->painter) ssc_samples_resolve(texture);
    ssc_texture_mark(texture, NULL);
    ssc_texture_edit(texture);
    while (range.from < range.to)
        range.from += send_rectangle(texture, range.from, range.to - range.from);
}

// Leaves out the texels between those that were written, which may have been drawn to.
static void send_written(SscTexture *texture, SscRange range, uint64_t since, SscSite site) {
    const uint64_t *written_in = texture->source->gpu->written_in;
    for (ptrdiff_t from = range.from, to = from; from < range.to; from = ++to) {
        while (to < range.to && written_in[to] > since)
            to++;
        send_range(texture, (SscRange){from, to}, site);
    }
}

void ssc_texture_follow_source(SscTexture *texture, SscSite site) {
    check_count(texture->source, texture->width, texture->height, ssc_texture_faces(texture), site);
    uint64_t since = texture->source_version;
    SscRange range = ssc_array_changes(texture->source, &texture->source_version);
    if (texture->is_attached)
        send_written(texture, range, since, site);
    else
        send_range(texture, range, site);
}
