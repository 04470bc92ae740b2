#include "device/program.h"

#include "device/draw.h"

static void attach_stage(GLuint program, GLenum stage, const char *text, SscGlSource *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && !source->complaint[0])
        glGetShaderInfoLog(shader, sizeof source->complaint, NULL, source->complaint);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

SscGlObject *ssc_gl_link(SscDevice *device, SscGlSource *source, void *owner) {
    SscGlObject *program = ssc_gl_create(device, SSC_GL_PROGRAM, owner);
    attach_stage(program->name, source->fragment ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER,
                 source->vertex, source);
    if (source->fragment) attach_stage(program->name, GL_FRAGMENT_SHADER, source->fragment, source);
    if (source->captured_count)
        glTransformFeedbackVaryings(program->name, source->captured_count, source->captured,
                                    GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program->name);
    GLint linked;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (linked) return program;
    if (!source->complaint[0])
        glGetProgramInfoLog(program->name, sizeof source->complaint, NULL, source->complaint);
    ssc_gl_delete(&program);
    device->complaint[0] = '\0';
    return NULL;
}

int ssc_gl_find_uniform(SscGlName program, const char *name) {
    return glGetUniformLocation(program, name);
}

bool ssc_gl_has_attribute(SscGlName program, const char *name) {
    return glGetAttribLocation(program, name) >= 0;
}

void ssc_gl_set_int(const SscGlObject *program, const char *name, int32_t value) {
    ssc_gl_use_program(program->device, program->name);
    glUniform1i(glGetUniformLocation(program->name, name), value);
}

void ssc_gl_set_ints(int location, const ssc_ivec4 *values, int count) {
    glUniform4iv(location, count, &values->x);
}
