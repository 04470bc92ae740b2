#include "device/framebuffer.h"

#include "device/state.h"
#include "device/texture.h"

static SscGlObject *renderbuffer_new(SscDevice *device, void *owner, GLenum format, int samples,
                                     ssc_ivec2 size) {
    SscGlObject *buffer = ssc_gl_create(device, SSC_GL_RENDERBUFFER, owner);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer->name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    return buffer;
}

SscGlObject *ssc_gl_renderbuffer_new(SscDevice *device, void *owner, SscPixelFormat format,
                                     int samples, ssc_ivec2 size, SscSite site) {
    SscGlObject *buffer =
        renderbuffer_new(device, owner, ssc_gl_stored_format(format), samples, size);
    ssc_gl_check_memory(device, ssc_pixel_size(format) * (samples ? samples : 1) * size.x * size.y,
                        site);
    return buffer;
}

SscGlObject *ssc_gl_word_renderbuffer_new(SscDevice *device, void *owner, ssc_ivec2 size) {
    SscGlObject *buffer = renderbuffer_new(device, owner, GL_RGBA32I, 0, size);
    ssc_gl_check_memory(device, sizeof(GLint[4]) * size.x * size.y, NULL);
    return buffer;
}

void ssc_gl_open(SscDevice *device, SscGlName framebuffer, SscRectangle scissor, bool srgb) {
    ssc_gl_set_framebuffer(device, framebuffer);
    ssc_gl_set_scissor(device, scissor);
    ssc_gl_set_depth_write(device, true);
    ssc_gl_set_color_write(device, true);
    ssc_gl_set_srgb(device, srgb);
    device->label = 0;
}

static GLenum point_of(int slot) {
    return slot == SSC_DEPTH_SLOT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

void ssc_gl_attach(int slot, const SscGlObject *picture, int face, int level) {
    if (!picture || picture->kind == SSC_GL_RENDERBUFFER)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point_of(slot), GL_RENDERBUFFER,
                                  picture ? picture->name : 0);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, point_of(slot),
                               picture->kind == SSC_GL_CUBE
                                   ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face
                                   : GL_TEXTURE_2D,
                               picture->name, level);
}

void ssc_gl_choose_slots(unsigned slots) {
    GLenum buffers[SSC_GL_COLOR_SLOTS];
    for (int slot = 0; slot < SSC_GL_COLOR_SLOTS; slot++)
        buffers[slot] = slots >> slot & 1 ? point_of(slot) : GL_NONE;
    glDrawBuffers(slots ? 32 - __builtin_clz(slots) : 1, buffers);
    glReadBuffer(buffers[0]);
}

void ssc_gl_check_complete(SscSite site) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        ssc_fault(site, "this GPU cannot draw to these textures together (status 0x%04x)", status);
}

void ssc_gl_clear(SscDevice *device, const ssc_vec4 *color) {
    if (color && !ssc_same_bits(color, &device->state.clear_color, sizeof *color)) {
        device->state.clear_color = *color;
        glClearColor(color->x, color->y, color->z, color->w);
    }
    glClear(GL_DEPTH_BUFFER_BIT | (color ? GL_COLOR_BUFFER_BIT : 0));
}

void ssc_gl_clear_slot(int slot, const float parts[4]) {
    glClearBufferfv(GL_COLOR, slot, parts);
}

void ssc_gl_clear_words(int slot, const int32_t words[4]) {
    glClearBufferiv(GL_COLOR, slot, words);
}

void ssc_gl_copy(SscDevice *device, SscGlName from, SscRectangle box, ssc_ivec2 to, bool is_depth) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBlitFramebuffer(box.x, box.y, box.x + box.width, box.y + box.height, to.x, to.y,
                      to.x + box.width, to.y + box.height,
                      is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, device->state.framebuffer);
}

void ssc_gl_read_bytes(SscRectangle box, uint8_t *bytes) {
    glReadPixels(box.x, box.y, box.width, box.height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
}

void ssc_gl_read_floats(SscRectangle box, ssc_vec4 *colors) {
    glReadPixels(box.x, box.y, box.width, box.height, GL_RGBA, GL_FLOAT, colors);
}

void ssc_gl_read_words(int slot, ssc_ivec2 pixel, int32_t words[4]) {
    glReadBuffer(point_of(slot));
    glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA_INTEGER, GL_INT, words);
}

bool ssc_gl_has_samples(void) {
    GLint buffers;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &buffers);
    return buffers > 0;
}

bool ssc_gl_reads_floats(const SscDevice *device) {
    if (!device->can.is_es) return true;
    GLint type;
    glGetIntegerv(GL_IMPLEMENTATION_COLOR_READ_TYPE, &type);
    return type == GL_FLOAT || type == GL_HALF_FLOAT || type == GL_UNSIGNED_INT_10F_11F_11F_REV;
}
