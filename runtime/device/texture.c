#include "device/texture.h"

#include "device/draw.h"

// Each is a row of OpenGL ES 3.0's table 3.2, which converts nothing but floats to halves.
typedef struct {
    GLenum stored, layout, type;
    size_t size;
} Format;

static const Format formats[] = {
    [SSC_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [SSC_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [SSC_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [SSC_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [SSC_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16},
    [SSC_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [SSC_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
};

static const Format word_formats[] = {
    [1] = {GL_R32I, GL_RED_INTEGER, GL_INT, 4},
    [2] = {GL_RG32I, GL_RG_INTEGER, GL_INT, 8},
    [4] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16},
};

uint32_t ssc_gl_stored_format(SscPixelFormat format) {
    return formats[format].stored;
}

size_t ssc_pixel_size(SscPixelFormat format) {
    return formats[format].size;
}

// Binds a texture to the active unit, where calls that change textures look, and says as what.
static GLenum edit(const SscGlObject *texture) {
    SscGlState *state = &texture->device->state;
    if (state->unit == SSC_GL_UNKNOWN) glActiveTexture(GL_TEXTURE0 + (state->unit = 0));
    ssc_gl_bind_texture(texture->device, state->unit, texture->kind, texture->name);
    return ssc_gl_texture_target(texture->device, texture->kind);
}

static GLenum edit_face(const SscGlObject *texture, int face) {
    return edit(texture) == GL_TEXTURE_2D ? GL_TEXTURE_2D
                                          : GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face;
}

static void allocate(const SscGlObject *texture, const Format *format, int face, int level,
                     ssc_ivec2 size) {
    glTexImage2D(edit_face(texture, face), level, (GLint)format->stored, size.x, size.y, 0,
                 format->layout, format->type, NULL);
}

static void fill(const SscGlObject *texture, const Format *format, int face, SscRectangle box,
                 const void *pixels) {
    glTexSubImage2D(edit_face(texture, face), 0, box.x, box.y, box.width, box.height,
                    format->layout, format->type, pixels);
}

void ssc_gl_texture_allocate(const SscGlObject *texture, SscPixelFormat format, int level,
                             ssc_ivec2 size, SscSite site) {
    for (int face = 0; face < (texture->kind == SSC_GL_CUBE ? 6 : 1); face++) {
        allocate(texture, &formats[format], face, level, size);
        ssc_gl_check_memory(texture->device, formats[format].size * size.x * size.y, site);
    }
}

void ssc_gl_texture_write(const SscGlObject *texture, SscPixelFormat format, int face,
                          SscRectangle box, const void *pixels) {
    fill(texture, &formats[format], face, box, pixels);
}

void ssc_gl_texture_set_sampling(const SscGlObject *texture, SscFilter filter, bool mixes,
                                 SscWrap across, SscWrap up) {
    static const GLint shrinking[][3] = {{GL_NEAREST, GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                         {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    GLenum kind = edit(texture);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, shrinking[mixes][filter]);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER,
                    mixes && filter != SSC_NEAREST ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wraps[across]);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wraps[up]);
}

void ssc_gl_texture_make_mipmaps(const SscGlObject *texture) {
    glGenerateMipmap(edit(texture));
}

void ssc_gl_layers_allocate(const SscGlObject *texture, SscPixelFormat format, int levels,
                            ssc_ivec2 size, int layers) {
    const Format *gl = &formats[format];
    for (int level = 0; level < levels; level++) {
        glTexImage3D(edit(texture), level, (GLint)gl->stored, size.x, size.y, layers, 0, gl->layout,
                     gl->type, NULL);
        ssc_gl_check_memory(texture->device, gl->size * size.x * size.y * layers, NULL);
        size = (ssc_ivec2){size.x > 1 ? size.x / 2 : 1, size.y > 1 ? size.y / 2 : 1};
    }
}

void ssc_gl_copy_to_layer(const SscGlObject *texture, int level, int layer, ssc_ivec2 size) {
    if (level == 1) ssc_gl_catch_up(texture->device);
    glCopyTexSubImage3D(edit(texture), level, 0, 0, layer, 0, 0, size.x, size.y);
}

// Only a texture of one row is narrower than a full one.
static void allocate_rows(const SscGlObject *texture, size_t texel_words, size_t count) {
    size_t row = (size_t)1 << texture->device->can.row_bits;
    size_t texels = count / texel_words;
    ssc_gl_texture_set_sampling(texture, SSC_NEAREST, false, SSC_CLAMP, SSC_CLAMP);
    allocate(
        texture, &word_formats[texel_words], 0, 0,
        (ssc_ivec2){(int32_t)(texels < row ? texels : row), (int32_t)((texels - 1) / row + 1)});
}

// It takes at most three rectangles: the end of a row, whole rows, and the start of one.
// While a buffer is bound to unpack from, `words` is an offset in it.
static void write_rows(const SscGlObject *texture, size_t texel_words, size_t first,
                       const void *words, size_t count) {
    size_t row = (size_t)1 << texture->device->can.row_bits;
    for (size_t at = first / texel_words, left = count / texel_words; left;) {
        size_t width = left < row - at % row ? left : row - at % row;
        size_t height = width == row ? left / row : 1;
        fill(texture, &word_formats[texel_words], 0,
             (SscRectangle){(int32_t)(at % row), (int32_t)(at / row), (int32_t)width,
                            (int32_t)height},
             (const void *)((uintptr_t)words + 4 * (at * texel_words - first))); // NOLINT(*-ptr)
        at += width * height;
        left -= width * height;
    }
}

static void replace_buffer(const SscGlObject *texture, size_t texel_words, const void *words,
                           size_t count) {
    ssc_gl_bind_buffer(texture->device, texture->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * count), words,
                 texture->room ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    if (!texture->room)
        glTexBuffer(edit(texture), word_formats[texel_words].stored, texture->buffer);
}

// New storage spares a buffer the wait for draws that read it. Rows are kept, as they cost more.
void ssc_gl_words_replace(SscGlObject *texture, size_t texel_words, const void *words,
                          size_t count) {
    if (texture->buffer)
        replace_buffer(texture, texel_words, words, count);
    else if (count > texture->room)
        allocate_rows(texture, texel_words, count);
    if (count > texture->room) texture->room = count;
    if (words && !texture->buffer) write_rows(texture, texel_words, 0, words, count);
}

void ssc_gl_words_write(const SscGlObject *texture, size_t texel_words, size_t first,
                        const void *words, size_t count) {
    if (!texture->buffer) {
        write_rows(texture, texel_words, first, words, count);
        return;
    }
    ssc_gl_bind_buffer(texture->device, texture->buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(4 * first), (GLsizeiptr)(4 * count), words);
}

void ssc_gl_words_show(SscGlObject *texture, size_t texel_words, const SscGlObject *buffer,
                       size_t count) {
    if (texture->buffer) {
        glTexBuffer(edit(texture), word_formats[texel_words].stored, buffer->name);
        return;
    }
    ssc_gl_words_replace(texture, texel_words, NULL, count);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer->name);
    write_rows(texture, texel_words, 0, NULL, count);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}
