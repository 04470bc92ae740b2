// The device's calls that draw a batch: its settings, program, uniforms, textures and records.
#include "gpu/submit.h"
#include "device/draw.h"
#include "gpu/array.h"
#include "gpu/gpu.h"
#include "gpu/target.h"
#include "gpu/timing.h"
#include "gpu/vertex_array.h"
#include "gpu/view.h"

// The type and the size are constants at each call.
SSC_INLINE void send_changed(SscUniform *uniform, const void *value, SscUniformType type,
                             size_t words) {
    if (ssc_same_words(uniform->last, value, words)) return;
    ssc_copy_bits(uniform->last, value, 4 * words);
    ssc_gl_set_uniform(uniform->location, type, value);
}

static void send_uniform(SscUniform *uniform, const void *value) {
    switch (uniform->type) {
    case SSC_FLOAT: send_changed(uniform, value, SSC_FLOAT, 1); break;
    case SSC_VEC2: send_changed(uniform, value, SSC_VEC2, 2); break;
    case SSC_VEC3: send_changed(uniform, value, SSC_VEC3, 3); break;
    case SSC_VEC4: send_changed(uniform, value, SSC_VEC4, 4); break;
    case SSC_INT: send_changed(uniform, value, SSC_INT, 1); break;
    case SSC_IVEC2: send_changed(uniform, value, SSC_IVEC2, 2); break;
    case SSC_IVEC3: send_changed(uniform, value, SSC_IVEC3, 3); break;
    case SSC_IVEC4: send_changed(uniform, value, SSC_IVEC4, 4); break;
    case SSC_MAT2: send_changed(uniform, value, SSC_MAT2, 4); break;
    case SSC_MAT3: send_changed(uniform, value, SSC_MAT3, 9); break;
    case SSC_MAT3X4: send_changed(uniform, value, SSC_MAT3X4, 12); break;
    case SSC_MAT4: send_changed(uniform, value, SSC_MAT4, 16); break;
    }
}

void ssc_send_uniforms(SscGlProgram *program, const char *values, uint64_t steady_epoch) {
    bool steady_is_sent = program->steady_epoch == steady_epoch;
    program->steady_epoch = steady_epoch;
    SscUniform *end =
        program->uniforms + (steady_is_sent ? program->unsteady_count : program->uniform_count);
    for (SscUniform *uniform = program->uniforms; uniform < end; uniform++)
        send_uniform(uniform, values + uniform->offset);
}

void ssc_send_count(SscCount *uniform, int32_t count) {
    if (uniform->last == count) return;
    uniform->last = count;
    ssc_gl_set_uniform(uniform->location, SSC_INT, &uniform->last);
}

static void bind_whole_array(SscGpu *gpu, uint32_t unit, const SscArray *array, SscCount *uniform) {
    const SscStore *store = &(array ? array : gpu->zeros)->gpu->stores[SSC_AS_WHOLE];
    int32_t count = array ? (int32_t)store->count : 0;
    if (count == 0 || !store->serial) store = &gpu->zeros->gpu->stores[SSC_AS_WHOLE];
    ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_WORDS, store->object->name);
    ssc_send_count(uniform, count);
}

SscTexture *ssc_shown_texture(SscForm form, const SscUse *use, const char *values) {
    SscTexture *texture = ssc_use_pointer(use, values);
    if (!texture) return use->input->flags & SSC_IS_CUBE ? ssc_gpu()->white_cube : ssc_gpu()->white;
    return ssc_view(texture, ssc_form_for(form, use));
}

void ssc_bind_sampler(SscGpu *gpu, uint32_t unit, const SscUse *use, const char *values,
                      SscForm form, SscCount *count) {
    if (use->input->kind == SSC_INPUT_ARRAY) {
        bind_whole_array(gpu, unit, ssc_use_pointer(use, values), count);
        return;
    }
    const SscTexture *texture = ssc_shown_texture(form, use, values);
    ssc_gl_bind_texture(&gpu->device, unit, texture->kind, texture->name);
}

void ssc_draw_batch(const SscDraw *draw, ptrdiff_t count) {
    ssc_gl_draw(draw->how & SSC_HOW_PRIMITIVE, draw->indices != NULL, draw->first, draw->count,
                (int32_t)count);
}

void ssc_apply_settings_of(SscGpu *gpu, const SscPending *pending, uint8_t outputs) {
    SscDemands demands = {(uint8_t)(pending->draw.how & ~(SSC_HOW_PRIMITIVE | SSC_HOW_PICTURE)),
                          outputs, pending->recipe->flags & SSC_SETS_POINT_SIZE, 0};
    if (gpu->device.label != pending->settings_version ||
        !ssc_same_bits(&gpu->demands, &demands, sizeof demands))
        ssc_settings_apply(gpu, &pending->settings, pending->settings_version, demands);
}

void ssc_bind_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count, SscGlProgram *program,
                    uint8_t outputs) {
    const SscRecipe *recipe = pending->recipe;
    ssc_apply_settings_of(gpu, pending, outputs);
    ssc_gl_use_program(&gpu->device, program->name);
    ssc_send_uniforms(program, pending->values, pending->steady_epoch);
    const SscGlObject *stream = NULL;
    ptrdiff_t words = count * pending->words;
    if (words && program->layout.from_texture)
        ssc_stream_texture(gpu, pending->records, words, 1, (uint32_t)recipe->samplers.count);
    else if (words)
        stream = ssc_stream_attributes(gpu, pending->records, words);
    for (int i = 0; i < recipe->samplers.count; i++)
        ssc_bind_sampler(gpu, (uint32_t)i, &recipe->samplers.items[i], pending->values,
                         pending->reading.form, &program->counts[i]);
    ssc_bind_vertex_array(gpu, pending, stream);
}

void ssc_note_drawn(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    if (gpu->marked != pending->settings.target)
        ssc_target_mark(gpu->marked = pending->settings.target);
    ssc_runtime()->stats.draws += count;
    ssc_runtime()->stats.gl_draws++;
    if (gpu->device.debug) ssc_gl_check(&gpu->device, pending->draw.site);
}

// Every draw that cannot merge comes through here, so all of the above is put in line.
__attribute__((flatten)) void ssc_submit(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    SscRecipe *recipe = pending->recipe;
    SscGlProgram *program = ssc_program_for(recipe, pending->varying, pending->reading.variant);
    ssc_bind_batch(gpu, pending, count, program, recipe->outputs);
    double started = ssc_start_timing();
    ssc_draw_batch(&pending->draw, count);
    ssc_end_timing(started, pending->draw.site, recipe->shader->site);
    ssc_note_drawn(gpu, pending, count);
}
