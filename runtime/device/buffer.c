#include "device/buffer.h"

#include "device/draw.h"
#include "device/state.h"

#include <string.h>

void ssc_gl_bind_no_vertices(SscDevice *device) {
    if (!device->no_vertices)
        device->no_vertices = ssc_gl_create(device, SSC_GL_VERTEX_ARRAY, NULL);
    ssc_gl_bind_vertex_array(device, device->no_vertices->name);
}

// Returns where it is bound. Indices are part of a vertex array, so they go to one that has no use
// for them.
static GLenum bind_to_edit(const SscGlObject *buffer) {
    if (buffer->kind == SSC_GL_INDICES) {
        ssc_gl_bind_no_vertices(buffer->device);
        ssc_gl_read_indices(buffer);
        return GL_ELEMENT_ARRAY_BUFFER;
    }
    ssc_gl_bind_buffer(buffer->device, buffer->buffer ? buffer->buffer : buffer->name);
    return GL_ARRAY_BUFFER;
}

void ssc_gl_buffer_replace(const SscGlObject *buffer, const void *words, size_t count,
                           SscBufferUse use) {
    static const GLenum usages[] = {GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW};
    glBufferData(bind_to_edit(buffer), (GLsizeiptr)(4 * count), words, usages[use]);
}

void ssc_gl_buffer_write(const SscGlObject *buffer, size_t first, const void *words, size_t count) {
    glBufferSubData(bind_to_edit(buffer), (GLintptr)(4 * first), (GLsizeiptr)(4 * count), words);
}

void ssc_gl_buffer_refill(const SscGlObject *buffer, const void *words, size_t count,
                          SscSite site) {
    void *mapped = glMapBufferRange(bind_to_edit(buffer), 0, (GLsizeiptr)(4 * count),
                                    GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!mapped) ssc_fault(site, "the GPU has no room for this draw's values");
    memcpy(mapped, words, 4 * count);
    // OpenGL 3.3, 2.9.3: a change of the display's mode may lose what was mapped.
    if (!glUnmapBuffer(GL_ARRAY_BUFFER)) ssc_gl_buffer_write(buffer, 0, words, count);
}

void ssc_gl_read_attribute(const SscGlObject *buffer, SscGlAttribute attribute) {
    const void *offset = (const void *)(4 * attribute.first); // NOLINT(*-no-int-to-ptr)
    GLsizei stride = (GLsizei)(4 * attribute.stride);
    GLuint location = (GLuint)attribute.location;
    bind_to_edit(buffer);
    glEnableVertexAttribArray(location);
    if (attribute.is_int)
        glVertexAttribIPointer(location, attribute.parts, GL_INT, stride, offset);
    else
        glVertexAttribPointer(location, attribute.parts, GL_FLOAT, GL_FALSE, stride, offset);
    if (attribute.is_per_instance) glVertexAttribDivisor(location, 1);
}

void ssc_gl_read_indices(const SscGlObject *buffer) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->name);
}

static void feed_back(int32_t first, int32_t count) {
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, first, count);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
}

// WebGL has getBufferSubData in place of this mapping, and ES has only the mapping.
static bool read_bound(GLenum target, size_t offset, void *to, size_t size) {
    const void *mapped =
        glMapBufferRange(target, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped) memcpy(to, mapped, size);
    return mapped && glUnmapBuffer(target);
}

void ssc_gl_capture_positions(SscDevice *device, int32_t first, int32_t count, ssc_vec4 *positions,
                              SscSite site) {
    size_t size = (size_t)count * sizeof *positions;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    feed_back(first, count);
    bool is_read = read_bound(GL_TRANSFORM_FEEDBACK_BUFFER, 0, positions, size);
    glDeleteBuffers(1, &buffer);
    if (!is_read) ssc_fault(site, "the GPU has no room for %zu more bytes", size);
    ssc_gl_check(device, site);
}

// An embedding program's bindings to these two targets are put back anyway.
void ssc_gl_buffer_copy(const SscGlObject *from, const SscGlObject *to, size_t first,
                        size_t count) {
    if (!count) return;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, from->name);
    glCopyBufferSubData(GL_PIXEL_UNPACK_BUFFER, bind_to_edit(to), (GLintptr)(4 * first),
                        (GLintptr)(4 * first), (GLsizeiptr)(4 * count));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void ssc_gl_buffer_read(const SscGlObject *buffer, size_t first, void *words, size_t count,
                        SscSite site) {
    if (!read_bound(bind_to_edit(buffer), 4 * first, words, 4 * count))
        ssc_fault(site, "the GPU cannot give back what this pass wrote");
}

// WebGL 2, 5.2: a buffer that is fed may be bound nowhere else, then or when it is next used.
void ssc_gl_feed_buffer(const SscGlObject *buffer, size_t first_word, size_t words, int32_t first,
                        int32_t count) {
    ssc_gl_catch_up(buffer->device);
    ssc_gl_bind_buffer(buffer->device, 0);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer->name, (GLintptr)(4 * first_word),
                      (GLsizeiptr)(4 * words));
    feed_back(first, count);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

void ssc_gl_scatter(SscDevice *device, int32_t first, int32_t count, int32_t instances, bool adds) {
    ssc_gl_set_blend(device, SSC_BLEND_ADD_WEIGHTED);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    if (!adds) glBlendEquation(GL_MAX);
    ssc_gl_draw(SSC_POINTS, false, first, count, instances);
    if (!adds) glBlendEquation(GL_FUNC_ADD);
    ssc_gl_set_blend(device, SSC_BLEND_OFF);
    device->label = 0;
}

void ssc_gl_dispatch(const SscGlObject *buffer, int32_t groups) {
#ifdef __wasm__
    (void)buffer, (void)groups;
#else
    ssc_gl_catch_up(buffer->device);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer->name);
    glDispatchCompute((GLuint)groups, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
#endif
}
