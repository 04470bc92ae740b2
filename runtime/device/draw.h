// The calls of one draw: its program, uniforms, textures and vertex array. They are in line, as
// every draw that cannot merge makes them.
#pragma once

#include "device/program.h"

#include <glad/gl.h>

static inline void ssc_gl_use_program(SscDevice *device, SscGlName name) {
    if (device->state.program != name) glUseProgram(device->state.program = name);
}

// Of the program in use. With a constant type, only one call is left.
SSC_INLINE void ssc_gl_set_uniform(int location, SscUniformType type, const void *value) {
    switch (type) {
    case SSC_FLOAT: glUniform1fv(location, 1, value); break;
    case SSC_VEC2: glUniform2fv(location, 1, value); break;
    case SSC_VEC3: glUniform3fv(location, 1, value); break;
    case SSC_VEC4: glUniform4fv(location, 1, value); break;
    case SSC_INT: glUniform1iv(location, 1, value); break;
    case SSC_IVEC2: glUniform2iv(location, 1, value); break;
    case SSC_IVEC3: glUniform3iv(location, 1, value); break;
    case SSC_IVEC4: glUniform4iv(location, 1, value); break;
    case SSC_MAT2: glUniformMatrix2fv(location, 1, GL_FALSE, value); break;
    case SSC_MAT3: glUniformMatrix3fv(location, 1, GL_FALSE, value); break;
    case SSC_MAT3X4: glUniformMatrix3x4fv(location, 1, GL_FALSE, value); break;
    case SSC_MAT4: glUniformMatrix4fv(location, 1, GL_FALSE, value); break;
    }
}

static inline GLenum ssc_gl_texture_target(const SscDevice *device, SscGlKind kind) {
    if (kind == SSC_GL_TEXTURE) return GL_TEXTURE_2D;
    if (kind == SSC_GL_CUBE) return GL_TEXTURE_CUBE_MAP;
    if (kind == SSC_GL_LAYERS) return GL_TEXTURE_2D_ARRAY;
    return device->can.row_bits ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER;
}

static inline void ssc_gl_bind_buffer(SscDevice *device, SscGlName name) {
    if (device->state.buffer != name) glBindBuffer(GL_ARRAY_BUFFER, device->state.buffer = name);
}

static inline void ssc_gl_bind_texture(SscDevice *device, uint32_t unit, SscGlKind kind,
                                       SscGlName name) {
    SscGlState *state = &device->state;
    if (state->textures[unit] == name) return;
    if (state->unit != unit) glActiveTexture(GL_TEXTURE0 + (state->unit = unit));
    glBindTexture(ssc_gl_texture_target(device, kind), state->textures[unit] = name);
}

static inline void ssc_gl_bind_vertex_array(SscDevice *device, SscGlName name) {
    if (device->state.vertex_array != name) glBindVertexArray(device->state.vertex_array = name);
}

// Indices have 32 bits, and are the vertex array's.
static inline void ssc_gl_draw(SscPrimitive primitive, bool is_indexed, int32_t first,
                               int32_t count, int32_t instances) {
    static const GLenum modes[] = {GL_TRIANGLES,  GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_LINES,
                                   GL_LINE_STRIP, GL_LINE_LOOP,      GL_POINTS};
    GLenum mode = modes[primitive];
    const void *offset = (const void *)(4 * (size_t)first); // NOLINT(*-no-int-to-ptr)
    if (is_indexed && instances == 1)
        glDrawElements(mode, count, GL_UNSIGNED_INT, offset);
    else if (is_indexed)
        glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, offset, instances);
    else if (instances == 1)
        glDrawArrays(mode, first, count);
    else
        glDrawArraysInstanced(mode, first, count, instances);
}
