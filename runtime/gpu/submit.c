// The device's calls that draw a batch: its settings, program, uniforms, textures and records.
#include "device/draw.h"
#include "gpu/array.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"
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
    case SSC_MAT4: send_changed(uniform, value, SSC_MAT4, 16); break;
    }
}

static void send_uniforms(SscGlProgram *program, const SscPending *pending) {
    const char *values = pending->values;
    bool steady_is_sent = program->steady_epoch == pending->steady_epoch;
    program->steady_epoch = pending->steady_epoch;
    SscUniform *end =
        program->uniforms + (steady_is_sent ? program->unsteady_count : program->uniform_count);
    for (SscUniform *uniform = program->uniforms; uniform < end; uniform++)
        send_uniform(uniform, values + uniform->offset);
}

static void bind_whole_array(SscGpu *gpu, uint32_t unit, const SscArray *array, SscCount *uniform) {
    const SscStore *store = &(array ? array : gpu->zeros)->gpu->stores[SSC_AS_WHOLE];
    int32_t count = array ? (int32_t)store->count : 0;
    if (count == 0 || !store->serial) store = &gpu->zeros->gpu->stores[SSC_AS_WHOLE];
    ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_WORDS, store->object->name);
    if (uniform->last == count) return;
    uniform->last = count;
    ssc_gl_set_uniform(uniform->location, SSC_INT, &uniform->last);
}

static void bind_texture(SscGpu *gpu, const SscUse *use, SscTexture *texture, SscForm form) {
    if (!texture) texture = use->input->flags & SSC_IS_CUBE ? gpu->white_cube : gpu->white;
    texture = ssc_view(texture, form);
    ssc_gl_bind_texture(&gpu->device, (uint32_t)use->number, texture->kind, texture->name);
}

static void bind_samplers(SscGpu *gpu, const SscPending *pending, const SscGlProgram *program) {
    const SscUses *samplers = &pending->recipe->samplers;
    for (int i = 0; i < samplers->count; i++) {
        const SscUse *use = &samplers->items[i];
        void *held = ssc_use_pointer(use, pending->values);
        if (use->input->kind == SSC_INPUT_ARRAY)
            bind_whole_array(gpu, (uint32_t)use->number, held, &program->counts[i]);
        else
            bind_texture(gpu, use, held, ssc_form_for(pending, use));
    }
}

void ssc_draw_batch(const SscDraw *draw, ptrdiff_t count) {
    ssc_gl_draw(draw->how & SSC_HOW_PRIMITIVE, draw->indices != NULL, draw->first, draw->count,
                (int32_t)count);
}

void ssc_bind_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count, SscGlProgram *program,
                    uint8_t outputs) {
    const SscRecipe *recipe = pending->recipe;

    SscDemands demands = {(uint8_t)(pending->draw.how & ~SSC_HOW_PRIMITIVE), outputs,
                          recipe->flags & SSC_SETS_POINT_SIZE, 0};
    if (gpu->device.label != pending->settings_version ||
        !ssc_same_bits(&gpu->demands, &demands, sizeof demands))
        ssc_settings_apply(gpu, &pending->settings, pending->settings_version, demands);
    ssc_gl_use_program(&gpu->device, program->name);
    send_uniforms(program, pending);
    const SscGlObject *stream = NULL;
    ptrdiff_t words = count * pending->words;
    if (words && program->layout.from_texture)
        ssc_stream_texture(gpu, pending->records, words, (uint32_t)recipe->samplers.count);
    else if (words)
        stream = ssc_stream_attributes(gpu, pending->records, words);
    bind_samplers(gpu, pending, program);
    ssc_bind_vertex_array(gpu, pending, stream);
}

// Every draw that cannot merge comes through here, so all of the above is put in line.
__attribute__((flatten)) void ssc_submit(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    SscRecipe *recipe = pending->recipe;
    ssc_bind_batch(gpu, pending, count, ssc_program_for(recipe, pending->varying, pending->variant),
                   recipe->outputs);
    ssc_draw_batch(&pending->draw, count);
    if (gpu->marked != pending->settings.target)
        ssc_target_mark(gpu->marked = pending->settings.target);
    ssc_runtime()->stats.draws += count;
    ssc_runtime()->stats.gl_draws++;
    if (gpu->device.debug) ssc_gl_check(&gpu->device, pending->draw.site);
}
