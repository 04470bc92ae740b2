// Textures that follow an array. Before one is read or drawn to, what changed is sent again.
#include "core/types.h"
#include "device/texture.h"
#include "gpu/gpu.h"
#include "gpu/texture.h"

#include <string.h>

// Pixels that GL cannot take as they are go through the stack, this many numbers at a time.
enum { CHUNK = 16384 };

// Sending this many pixels that have not changed costs about as much as a call.
enum { BRIDGED_PIXELS = 1024 };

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

static bool is_short_vector(const SscType *element) {
    return element->kind == SSC_KIND_VECTOR && element->count < 4;
}

static bool needs_converting(const SscType *element) {
    SscKind kind = element->kind;
    return kind == SSC_KIND_FLOAT || kind == SSC_KIND_INT || kind == SSC_KIND_UINT32 ||
           is_short_vector(element);
}

// As GL reads it.
static ptrdiff_t pixel_size(const SscType *element) {
    if (element->kind == SSC_KIND_VECTOR) return sizeof(ssc_vec4);
    return element->kind == SSC_KIND_UINT8 ? 1 : sizeof(float);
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

static void convert(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count, void *to) {
    const SscType *element = texture->source->element;
    const void *items = ssc_element(texture->source, from);
    if (element->kind == SSC_KIND_FLOAT)
        for (ptrdiff_t i = 0; i < count; i++)
            ((float *)to)[i] = (float)((const double *)items)[i];
    else if (element->kind == SSC_KIND_INT)
        for (ptrdiff_t i = 0; i < count; i++)
            ((float *)to)[i] = (float)((const int32_t *)items)[i];
    else if (element->kind == SSC_KIND_UINT32)
        convert_colors(items, count, ssc_texture_is_weighted(texture), to);
    else if (is_short_vector(element))
        widen_vectors(items, element->count, count, to);
    else
        memcpy(to, items, (size_t)count * element->size);
}

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

static ptrdiff_t most(ptrdiff_t a, ptrdiff_t b) {
    return a > b ? a : b;
}

// A rectangle of pixels. The rows of a cube's faces follow one another.
typedef struct {
    ptrdiff_t left, right, bottom, top;
} Patch;

static ptrdiff_t area_of(Patch patch) {
    return (patch.right - patch.left) * (patch.top - patch.bottom);
}

static void write_pixels(const SscTexture *texture, Patch patch, const void *pixels) {
    SscRectangle box = {(int32_t)patch.left, (int32_t)(patch.bottom % texture->height),
                        (int32_t)(patch.right - patch.left), (int32_t)(patch.top - patch.bottom)};
    ssc_runtime()->stats.bytes_uploaded +=
        (double)area_of(patch) * (double)pixel_size(texture->source->element);
    ssc_gl_texture_write(texture->object, texture->format, (int)(patch.bottom / texture->height),
                         box, pixels);
}

// It must fit in a chunk.
static void send_gathered(const SscTexture *texture, Patch patch) {
    union {
        float numbers[CHUNK];
        uint32_t colors[CHUNK];
        ssc_vec4 vectors[CHUNK / 4];
    } chunk;
    ptrdiff_t width = patch.right - patch.left, size = width * pixel_size(texture->source->element);
    for (ptrdiff_t y = patch.bottom; y < patch.top; y++)
        convert(texture, y * texture->width + patch.left, width,
                (char *)&chunk + (y - patch.bottom) * size);
    write_pixels(texture, patch, &chunk);
}

static void send_patch(const SscTexture *texture, Patch patch) {
    const SscType *element = texture->source->element;
    if (patch.right - patch.left == texture->width && !needs_converting(element)) {
        write_pixels(texture, patch, ssc_element(texture->source, patch.bottom * texture->width));
        return;
    }
    ptrdiff_t pixels = (ptrdiff_t)sizeof(float[CHUNK]) / pixel_size(element);
    ptrdiff_t width = least(patch.right - patch.left, pixels), height = pixels / width;
    for (ptrdiff_t y = patch.bottom; y < patch.top; y += height)
        for (ptrdiff_t x = patch.left; x < patch.right; x += width)
            send_gathered(texture, (Patch){x, least(x + width, patch.right), y,
                                           least(y + height, patch.top)});
}

// The largest rectangle that a run starts with.
static Patch first_patch(const SscTexture *texture, SscRange run) {
    ptrdiff_t x = run.from % texture->width, y = run.from / texture->width;
    ptrdiff_t count = run.to - run.from, width = least(count, texture->width - x);
    ptrdiff_t rows_left = texture->height - y % texture->height;
    return (Patch){x, x + width, y,
                   y + (width == texture->width ? least(count / width, rows_left) : 1)};
}

// Texels that were not written must be left alone if they may have been drawn to.
static ptrdiff_t most_bridged(const SscTexture *texture) {
    return texture->is_attached ? 0 : BRIDGED_PIXELS;
}

// Grows the patch that waits to hold a later one, or else sends it and lets the later one wait.
static void add_patch(const SscTexture *texture, Patch *waiting, Patch later) {
    Patch both = {least(waiting->left, later.left), most(waiting->right, later.right),
                  waiting->bottom, later.top};
    ptrdiff_t bridged = area_of(both) - area_of(*waiting) - area_of(later);
    bool joins = area_of(*waiting) && bridged <= most_bridged(texture) &&
                 waiting->bottom / texture->height == later.bottom / texture->height;
    if (!joins && area_of(*waiting)) send_patch(texture, *waiting);
    *waiting = joins ? both : later;
}

static SscAlpha alpha_of(const SscArray *pixels, SscRange range) {
    if (pixels->element->kind == SSC_KIND_UINT32)
        return ssc_alpha_of_pixels(ssc_element(pixels, range.from), (size_t)(range.to - range.from),
                                   255);
    return pixels->element->kind == SSC_KIND_VECTOR && pixels->element->count == 4 ? SSC_FILLED
                                                                                   : SSC_OPAQUE;
}

static void add_run(SscTexture *texture, Patch *waiting, SscRange run, SscSite site) {
    ssc_alpha_expect_fill(texture, alpha_of(texture->source, run),
                          run.to - run.from == texture->source->count, site);
    if (texture->painter) ssc_samples_resolve(texture);
    ssc_texture_mark(texture, NULL);
    while (run.from < run.to) {
        Patch patch = first_patch(texture, run);
        add_patch(texture, waiting, patch);
        run.from += area_of(patch);
    }
}

void ssc_texture_follow_source(SscTexture *texture, SscSite site) {
    SscArray *source = texture->source;
    check_count(source, texture->width, texture->height, ssc_texture_faces(texture), site);
    uint64_t since = texture->source_version;
    SscRange range = ssc_array_changes(source, &texture->source_version);
    if (ssc_is_away(source)) {
        if (range.from < range.to) source->gpu->computed->paint(texture, site);
        return;
    }
    ptrdiff_t bridged = least(most_bridged(texture), texture->width / 2); // so as to find columns
    Patch waiting = {0};
    for (SscRange run = ssc_writes_next(source, range, since, bridged); run.from < run.to;
         run = ssc_writes_next(source, (SscRange){run.to, range.to}, since, bridged))
        add_run(texture, &waiting, run, site);
    if (area_of(waiting)) send_patch(texture, waiting);
}
