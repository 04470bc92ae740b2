// The GL calls that draw a batch: its settings, program, uniforms, textures and records.
#include "gpu/array.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"

#include <string.h>

static void send_ints(const SscUniform *uniform, const GLint *value) {
    switch (uniform->rows) {
    case 1: glUniform1iv(uniform->location, 1, value); break;
    case 2: glUniform2iv(uniform->location, 1, value); break;
    case 3: glUniform3iv(uniform->location, 1, value); break;
    default: glUniform4iv(uniform->location, 1, value); break;
    }
}

static void send_vector(const SscUniform *uniform, const GLfloat *value) {
    switch (uniform->rows) {
    case 1: glUniform1fv(uniform->location, 1, value); break;
    case 2: glUniform2fv(uniform->location, 1, value); break;
    case 3: glUniform3fv(uniform->location, 1, value); break;
    default: glUniform4fv(uniform->location, 1, value); break;
    }
}

static void send_matrix(const SscUniform *uniform, const GLfloat *value) {
    switch (uniform->rows) {
    case 2: glUniformMatrix2fv(uniform->location, 1, GL_FALSE, value); break;
    case 3: glUniformMatrix3fv(uniform->location, 1, GL_FALSE, value); break;
    default: glUniformMatrix4fv(uniform->location, 1, GL_FALSE, value); break;
    }
}

static void send_uniforms(const SscGlProgram *program, const char *values) {
    for (int i = 0; i < program->uniform_count; i++) {
        SscUniform *uniform = &program->uniforms[i];
        const void *value = values + uniform->offset;
        if (ssc_same_words(uniform->last, value, uniform->words)) continue;
        ssc_copy_words(uniform->last, value, uniform->words);
        if (uniform->is_int)
            send_ints(uniform, value);
        else if (uniform->columns == 1)
            send_vector(uniform, value);
        else
            send_matrix(uniform, value);
    }
}

static void bind_whole_array(SscGpu *gpu, GLuint unit, const SscArray *array, SscCount *uniform) {
    GLint count = array ? (GLint)array->gpu->count : 0;
    if (count == 0 || !array->gpu->texture) array = gpu->zeros;
    ssc_gl_bind_texture(&gpu->device.bound, unit, GL_TEXTURE_BUFFER, array->gpu->texture->name);
    if (uniform->last != count) glUniform1i(uniform->location, uniform->last = count);
}

static void bind_texture(SscGpu *gpu, const SscUse *use, const SscTexture *texture) {
    if (!texture)
        texture = strcmp(use->input->glsl_type, "samplerCube") == 0 ? gpu->white_cube : gpu->white;
    ssc_gl_bind_texture(&gpu->device.bound, (GLuint)use->number, texture->kind, texture->name);
}

static void bind_samplers(SscGpu *gpu, const SscPending *pending, const SscGlProgram *program) {
    const SscUses *samplers = &pending->recipe->samplers;
    for (int i = 0; i < samplers->count; i++) {
        const SscUse *use = &samplers->items[i];
        const void *held = ssc_use_pointer(use, pending->values);
        if (use->input->kind == SSC_INPUT_ARRAY)
            bind_whole_array(gpu, (GLuint)use->number, held, &program->counts[i]);
        else
            bind_texture(gpu, use, held);
    }
}

static void call_draw(const SscDraw *draw, GLsizei instances) {
    static const GLenum modes[] = {GL_TRIANGLES,  GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_LINES,
                                   GL_LINE_STRIP, GL_LINE_LOOP,      GL_POINTS};
    GLenum mode = modes[draw->how & SSC_HOW_PRIMITIVE];
    const void *offset = (const void *)(4 * (size_t)draw->first); // NOLINT(*-no-int-to-ptr)
    if (draw->indices && instances == 1)
        glDrawElements(mode, draw->count, GL_UNSIGNED_INT, offset);
    else if (draw->indices)
        glDrawElementsInstanced(mode, draw->count, GL_UNSIGNED_INT, offset, instances);
    else if (instances == 1)
        glDrawArrays(mode, draw->first, draw->count);
    else
        glDrawArraysInstanced(mode, draw->first, draw->count, instances);
}

void ssc_send_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count,
                    const SscGlProgram *program, uint8_t outputs) {
    const SscRecipe *recipe = pending->recipe;

    SscDemands demands = {(uint8_t)(pending->draw.how & ~SSC_HOW_PRIMITIVE), outputs,
                          recipe->sets_point_size};
    ssc_settings_apply(gpu, &pending->settings, pending->settings_version, demands);
    ssc_program_use(&gpu->device.bound, program);
    send_uniforms(program, pending->values);
    GLuint stream = 0;
    ptrdiff_t words = count * pending->words;
    if (words && program->layout.from_texture)
        ssc_stream_texture(gpu, pending->records, words, (GLuint)recipe->samplers.count);
    else if (words)
        stream = ssc_stream_attributes(gpu, pending->records, words);
    bind_samplers(gpu, pending, program);
    ssc_bind_vertex_array(gpu, pending, stream);
    call_draw(&pending->draw, (GLsizei)count);
}

void ssc_submit(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    SscRecipe *recipe = pending->recipe;
    ssc_send_batch(gpu, pending, count, ssc_program_for(recipe, pending->varying), recipe->outputs);
    ssc_target_note_drawn(pending->settings.target);
    ssc_runtime()->stats.draws += count;
    ssc_runtime()->stats.gl_draws++;
    if (gpu->device.debug) ssc_gl_check(&gpu->device, pending->draw.site);
}
