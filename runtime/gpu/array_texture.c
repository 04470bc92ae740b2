// Textures that follow an array. Before one is read or drawn to, what changed is sent again.
#include "core/types.h"
#include "device/texture.h"
#include "gpu/gpu.h"
#include "gpu/texture.h"

// Pixels that GL cannot take as they are go through the stack, this many numbers at a time.
enum { CHUNK = 16384 };

static SscPixelFormat format_for(const SscType *element) {
    switch (element->kind) {
    case SSC_KIND_VECTOR: return SSC_RGBA32F;
    case SSC_KIND_UINT8: return SSC_R8;
    case SSC_KIND_UINT32: return SSC_RGBA8;
    default: return SSC_R32F;
    }
}

static void check_count(const SscArray *pixels, int32_t width, int32_t height, int faces,
                        SscSite site) {
    ptrdiff_t needed = (ptrdiff_t)width * height * faces;
    if (pixels->count != needed)
        ssc_fault(site, "a %s of %d by %d needs %td pixels, but its array has %td",
                  faces == 1 ? "texture" : "cube texture", width, height, needed, pixels->count);
}

static SscTexture *following(SscGlKind kind, SscArray *pixels, int32_t width, int32_t height,
                             SscSite site) {
    ssc_texture_check_size(kind, width, height, site);
    check_count(pixels, width, height, kind == SSC_GL_TEXTURE ? 1 : 6, site);
    SscTexture *texture =
        ssc_texture_reserve(kind, width, height, format_for(pixels->element), site);
    texture->source = pixels;
    return texture;
}

SscTexture *ssc_texture_of_array(SscArray *pixels, int32_t width, int32_t height, SscSite site) {
    return following(SSC_GL_TEXTURE, pixels, width, height, site);
}

SscTexture *ssc_texture_of_image(SscArray *pixels, int32_t width, int32_t height, SscSite site) {
    SscTexture *texture = ssc_texture_of_array(pixels, width, height, site);
    texture->is_image = true;
    return texture;
}

SscTexture *ssc_cube_texture_of_array(SscArray *pixels, int32_t size, SscSite site) {
    return following(SSC_GL_CUBE, pixels, size, size, site);
}

typedef union {
    float numbers[CHUNK];
    uint32_t colors[CHUNK];
    ssc_vec4 vectors[CHUNK / 4];
} Chunk;

static bool is_short_vector(const SscType *element) {
    return element->kind == SSC_KIND_VECTOR && element->count < 4;
}

// How many pixels can be sent at once.
static ptrdiff_t most_at_once(const SscType *element) {
    SscKind kind = element->kind;
    if (kind == SSC_KIND_FLOAT || kind == SSC_KIND_INT || kind == SSC_KIND_UINT32) return CHUNK;
    return is_short_vector(element) ? CHUNK / 4 : PTRDIFF_MAX;
}

static uint32_t weighted(uint32_t color) {
    uint32_t alpha = color & 255;
    uint32_t result = alpha;
    for (int shift = 8; shift < 32; shift += 8)
        result |= ((color >> shift & 255) * alpha + 127) / 255 << shift;
    return result;
}

// GL takes red first, wherever this machine keeps the top of 0xRRGGBBAA.
static uint32_t in_byte_order(uint32_t color) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap32(color) : color;
}

static void convert_colors(const uint32_t *colors, ptrdiff_t count, bool weighs, uint32_t *to) {
    if (weighs)
        for (ptrdiff_t i = 0; i < count; i++)
            to[i] = in_byte_order(weighted(colors[i]));
    else
        for (ptrdiff_t i = 0; i < count; i++)
            to[i] = in_byte_order(colors[i]);
}

static void widen_vectors(const float *parts, int size, ptrdiff_t count, ssc_vec4 *to) {
    for (ptrdiff_t i = 0; i < count; i++, parts += size)
        to[i] = (ssc_vec4){parts[0], parts[1], size == 3 ? parts[2] : 0, 1};
}

static const void *as_gl_reads(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count,
                               Chunk *chunk) {
    const SscType *element = texture->source->element;
    const void *items = ssc_element(texture->source, from);
    if (element->kind == SSC_KIND_FLOAT)
        for (ptrdiff_t i = 0; i < count; i++)
            chunk->numbers[i] = (float)((const double *)items)[i];
    else if (element->kind == SSC_KIND_INT)
        for (ptrdiff_t i = 0; i < count; i++)
            chunk->numbers[i] = (float)((const int32_t *)items)[i];
    else if (element->kind == SSC_KIND_UINT32)
        convert_colors(items, count, ssc_texture_is_weighted(texture), chunk->colors);
    else if (is_short_vector(element))
        widen_vectors(items, element->count, count, chunk->vectors);
    else
        return items;
    return chunk;
}

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

// Sends the largest rectangle that starts at element `from`, and returns its number of pixels.
static ptrdiff_t send_rectangle(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count) {
    Chunk chunk;
    count = least(count, most_at_once(texture->source->element));
    ptrdiff_t x = from % texture->width;
    ptrdiff_t y = from / texture->width % texture->height;
    ptrdiff_t width = least(count, texture->width - x);
    ptrdiff_t height = width == texture->width ? least(count / width, texture->height - y) : 1;
    ssc_gl_texture_write(texture->object, texture->format,
                         (int)(from / texture->width / texture->height),
                         (SscRectangle){(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height},
                         as_gl_reads(texture, from, width * height, &chunk));
    return width * height;
}

static SscAlpha alpha_of(const SscArray *pixels, SscRange range) {
    if (pixels->element->kind == SSC_KIND_UINT32)
        return ssc_alpha_of_pixels(ssc_element(pixels, range.from), (size_t)(range.to - range.from),
                                   255);
    return pixels->element->kind == SSC_KIND_VECTOR && pixels->element->count == 4 ? SSC_FILLED
                                                                                   : SSC_OPAQUE;
}

static void send_range(SscTexture *texture, SscRange range, SscSite site) {
    if (range.from == range.to) return;
    ssc_alpha_expect_fill(texture, alpha_of(texture->source, range),
                          range.to - range.from == texture->source->count, site);
    if (texture->painter) ssc_samples_resolve(texture);
    ssc_texture_mark(texture, NULL);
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
