// Textures that follow an array. Before one is read, the rows that changed are sent again.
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

SscTexture *ssc_cube_texture_of_array(SscArray *pixels, int32_t size, SscSite site) {
    return following(GL_TEXTURE_CUBE_MAP, pixels, size, size, site);
}

static bool needs_converting(const SscArray *pixels) {
    return pixels->element->kind == SSC_KIND_FLOAT || pixels->element->kind == SSC_KIND_INT;
}

static const void *as_gl_reads(const SscArray *pixels, ptrdiff_t from, ptrdiff_t count,
                               float *chunk) {
    if (!needs_converting(pixels)) return ssc_element(pixels, from);
    if (pixels->element->kind == SSC_KIND_FLOAT)
        for (ptrdiff_t i = 0; i < count; i++)
            chunk[i] = (float)SSC_ITEMS(double, pixels)[from + i];
    else
        for (ptrdiff_t i = 0; i < count; i++)
            chunk[i] = (float)SSC_ITEMS(int32_t, pixels)[from + i];
    return chunk;
}

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

// Sends the largest rectangle that starts at element `from`, and returns its number of pixels.
static ptrdiff_t send_rectangle(const SscTexture *texture, ptrdiff_t from, ptrdiff_t count) {
    float chunk[CHUNK];
    if (needs_converting(texture->source)) count = least(count, CHUNK);
    ptrdiff_t x = from % texture->width;
    ptrdiff_t y = from / texture->width % texture->height;
    ptrdiff_t width = least(count, texture->width - x);
    ptrdiff_t height = width == texture->width ? least(count / width, texture->height - y) : 1;
    Reading reading = reading_of(texture->source->element);
    glTexSubImage2D(ssc_texture_face(texture, (int)(from / texture->width / texture->height)), 0,
                    (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height, reading.layout,
                    reading.type, as_gl_reads(texture->source, from, width * height, chunk));
    return width * height;
}

void ssc_texture_follow_source(SscTexture *texture, SscSite site) {
    check_count(texture->source, texture->width, texture->height, ssc_texture_faces(texture), site);
    SscRange range = ssc_array_changes(texture->source, &texture->source_version);
    if (range.from == range.to) return;
    texture->stale_mipmaps = true;
    ssc_texture_edit(texture);
    while (range.from < range.to)
        range.from += send_rectangle(texture, range.from, range.to - range.from);
}
