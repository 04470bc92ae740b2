// The GL calls that draw a batch: its settings, program, uniforms, textures and records.
#include "gpu/array.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"
#include "gpu/view.h"

#include <string.h>

// Notes the new value, and says whether GL must be told. The size is a constant at each call.
SSC_INLINE bool changes(SscUniform *uniform, const void *value, size_t words) {
    if (ssc_same_words(uniform->last, value, words)) return false;
    ssc_copy_bits(uniform->last, value, 4 * words);
    return true;
}

// clang-format off
static void send_uniform(SscUniform *u, const void *value) {
    GLint at = u->location;
    switch (u->type) {
    case SSC_FLOAT: if (changes(u, value, 1)) glUniform1fv(at, 1, value); break;
    case SSC_VEC2: if (changes(u, value, 2)) glUniform2fv(at, 1, value); break;
    case SSC_VEC3: if (changes(u, value, 3)) glUniform3fv(at, 1, value); break;
    case SSC_VEC4: if (changes(u, value, 4)) glUniform4fv(at, 1, value); break;
    case SSC_INT: if (changes(u, value, 1)) glUniform1iv(at, 1, value); break;
    case SSC_IVEC2: if (changes(u, value, 2)) glUniform2iv(at, 1, value); break;
    case SSC_IVEC3: if (changes(u, value, 3)) glUniform3iv(at, 1, value); break;
    case SSC_IVEC4: if (changes(u, value, 4)) glUniform4iv(at, 1, value); break;
    case SSC_MAT2: if (changes(u, value, 4)) glUniformMatrix2fv(at, 1, GL_FALSE, value); break;
    case SSC_MAT3: if (changes(u, value, 9)) glUniformMatrix3fv(at, 1, GL_FALSE, value); break;
    case SSC_MAT4: if (changes(u, value, 16)) glUniformMatrix4fv(at, 1, GL_FALSE, value); break;
    }
}
// clang-format on

static void send_uniforms(SscGlProgram *program, const SscPending *pending) {
    const char *values = pending->values;
    bool steady_is_sent = program->steady_epoch == pending->steady_epoch;
    program->steady_epoch = pending->steady_epoch;
    SscUniform *end =
        program->uniforms + (steady_is_sent ? program->unsteady_count : program->uniform_count);
    for (SscUniform *uniform = program->uniforms; uniform < end; uniform++)
        send_uniform(uniform, values + uniform->offset);
}

static void bind_whole_array(SscGpu *gpu, GLuint unit, const SscArray *array, SscCount *uniform) {
    GLint count = array ? (GLint)array->gpu->count : 0;
    if (count == 0 || !array->gpu->texture) array = gpu->zeros;
    ssc_gl_bind_texture(&gpu->device.bound, unit, GL_TEXTURE_BUFFER, array->gpu->texture->name);
    if (uniform->last != count) glUniform1i(uniform->location, uniform->last = count);
}

static void bind_texture(SscGpu *gpu, const SscUse *use, SscTexture *texture, SscForm form) {
    if (!texture)
        texture = strcmp(use->input->glsl_type, "samplerCube") == 0 ? gpu->white_cube : gpu->white;
    texture = ssc_view(texture, form);
    ssc_gl_bind_texture(&gpu->device.bound, (GLuint)use->number, texture->kind, texture->name);
}

static void bind_samplers(SscGpu *gpu, const SscPending *pending, const SscGlProgram *program) {
    const SscUses *samplers = &pending->recipe->samplers;
    for (int i = 0; i < samplers->count; i++) {
        const SscUse *use = &samplers->items[i];
        void *held = ssc_use_pointer(use, pending->values);
        if (use->input->kind == SSC_INPUT_ARRAY)
            bind_whole_array(gpu, (GLuint)use->number, held, &program->counts[i]);
        else
            bind_texture(gpu, use, held, ssc_form_for(pending, use));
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

void ssc_send_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count, SscGlProgram *program,
                    uint8_t outputs) {
    const SscRecipe *recipe = pending->recipe;

    SscDemands demands = {(uint8_t)(pending->draw.how & ~SSC_HOW_PRIMITIVE), outputs,
                          recipe->sets_point_size, 0};
    if (gpu->applied.version != pending->settings_version ||
        !ssc_same_bits(&gpu->applied.demands, &demands, sizeof demands))
        ssc_settings_apply(gpu, &pending->settings, pending->settings_version, demands);
    ssc_program_use(&gpu->device.bound, program);
    send_uniforms(program, pending);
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

// Every draw that cannot merge comes through here, so all of the above is put in line.
__attribute__((flatten)) void ssc_submit(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    SscRecipe *recipe = pending->recipe;
    ssc_send_batch(gpu, pending, count, ssc_program_for(recipe, pending->varying, pending->finish),
                   recipe->outputs);
    if (gpu->marked != pending->settings.target)
        ssc_target_mark(gpu->marked = pending->settings.target);
    ssc_runtime()->stats.draws += count;
    ssc_runtime()->stats.gl_draws++;
    if (gpu->device.debug) ssc_gl_check(&gpu->device, pending->draw.site);
}
