// A task's program, and the tasks whose vertices are fed back into a buffer.
#include "compute/gpu.h"

#include "compute/away.h"
#include "device/buffer.h"
#include "device/draw.h"
#include "device/framebuffer.h"
#include "gpu/submit.h"

typedef struct {
    SscGlProgram program; // first, as the recipe's list holds these
    int values;           // the location of `ssc_task`
} TaskProgram;

// No draw uses a pass's programs, so `finish` is free to name the task.
static TaskProgram *program_for(const SscGpuWork *run, SscTask task) {
    SscProgramVariant variant = run->variant;
    variant.finish = (unsigned)task.number << 4 | task.kind << 1 | task.is_dense;
    for (SscGlProgram *program = run->recipe->programs; program; program = program->next)
        if (ssc_program_is(program, 0, variant)) return (TaskProgram *)program;
    TaskProgram *made = ssc_allocate(sizeof *made);
    made->program.variant = variant;
    SscGlSource source = ssc_task_source(run, &made->program, task);
    ssc_program_build(&made->program, run->recipe, &source);
    made->values = ssc_gl_find_uniform(made->program.name, "ssc_task");
    made->program.next = run->recipe->programs;
    run->recipe->programs = &made->program;
    return made;
}

void ssc_task_start(const SscGpuWork *run, SscTask task, const SscTaskValues *values) {
    SscGpu *gpu = ssc_gpu();
    TaskProgram *found = program_for(run, task);
    SscGlProgram *program = &found->program;
    const SscUses *samplers = &run->recipe->samplers;
    ssc_gl_use_program(&gpu->device, program->name);
    ssc_send_uniforms(program, run->values, ++gpu->serials);
    ssc_gl_set_ints(found->values, (const ssc_ivec4 *)values, SSC_TASK_VECTORS);
    for (int i = 0; i < samplers->count; i++)
        if (samplers->items[i].stages)
            ssc_bind_sampler(gpu, (uint32_t)i, &samplers->items[i], run->values, SSC_AS_PLAIN,
                             &program->counts[i]);
    ssc_gl_bind_no_vertices(&gpu->device);
}

SscTaskValues ssc_task_values(const SscWork *work, const SscShare *share) {
    int32_t round[SSC_AXES] = {work->from[0], work->from[1]};
    SscTaskValues values = {.lowest = (int32_t)share->lowest};
    for (int i = 0; i < SSC_AXES; i++) {
        SscStride stride = share->strides[i];
        int32_t move = stride.is_backward ? -1 : 1;
        if (stride.is_backward) round[stride.axis] += stride.count - 1;
        values.strides[i].move = stride.axis ? (ssc_ivec2){0, move} : (ssc_ivec2){move, 0};
        values.strides[i].step = (int32_t)stride.step;
        values.strides[i].count = stride.count;
    }
    values.round = (ssc_ivec2){round[0], round[1]};
    return values;
}

// GL wants a whole framebuffer even so, and WebGL one that holds no texture in use.
void ssc_aim_nowhere(void) {
    SscGpuPasses *passes = ssc_gpu_passes();
    SscDevice *device = ssc_device();
    ssc_ivec2 size = {1, 1};
    if (!passes->blank) {
        passes->blank_picture = ssc_gl_renderbuffer_new(device, passes, SSC_RGBA8, 0, size, NULL);
        passes->blank = ssc_gl_create(device, SSC_GL_FRAMEBUFFER, passes);
        ssc_gl_open(device, passes->blank->name, SSC_WHOLE_TARGET, false);
        ssc_gl_attach(0, passes->blank_picture, 0, 0);
    }
    ssc_pass_aim(passes->blank->name, size, false);
}

void ssc_feed(const SscGlObject *buffer, int32_t words, int32_t from, int32_t to) {
    for (int32_t count; from < to; from += count) {
        count = ssc_int_min(to - from, SSC_ROUNDS_OF_A_DRAW);
        ssc_gl_feed_buffer(buffer, (size_t)from * (size_t)words, (size_t)count * (size_t)words,
                           from, count);
    }
}

const SscGlObject *ssc_scratch_buffer(size_t words, SscSite site) {
    SscGpuPasses *passes = ssc_gpu_passes();
    if (!passes->scratch) passes->scratch = ssc_gl_create(ssc_device(), SSC_GL_VERTICES, passes);
    if (words <= passes->scratch_words) return passes->scratch;
    passes->scratch_words = 0;
    ssc_gl_buffer_replace(passes->scratch, NULL, words, SSC_WRITTEN_OFTEN);
    ssc_gl_check_memory(ssc_device(), 4 * words, site);
    passes->scratch_words = words;
    return passes->scratch;
}

void ssc_feed_owned(const SscGpuWork *run, int owned) {
    const SscShare *share = &run->work->shares[owned];
    const SscGlObject *buffer = ssc_away_prepare(share->array, run->work->site);
    int32_t words = ssc_words_of_a_vertex(share->array->gpu->words);
    int32_t vertices = (int32_t)share->array->gpu->words / words;
    SscTaskValues values = ssc_task_values(run->work, share);
    ssc_aim_nowhere();
    ssc_task_start(run, (SscTask){SSC_TASK_OWNED, owned, share->strides[0].step == 1}, &values);
    ssc_feed(buffer, words, (int32_t)share->range.from * vertices,
             (int32_t)share->range.to * vertices);
}

void ssc_feed_log(const SscGpuWork *run) {
    SscRoundLog *log = run->work->log;
    SscSite site = run->work->site;
    const SscGlObject *buffer = ssc_scratch_buffer(1 + SSC_LOG_WORDS, site);
    ssc_aim_nowhere();
    ssc_task_start(run, (SscTask){.kind = SSC_TASK_LOG},
                   &(SscTaskValues){.round = {log->round[0], log->round[1]}});
    ssc_feed(buffer, 1, 0, 1);
    ssc_gl_buffer_read(buffer, 0, &log->length, 1, site);
    int32_t count = ssc_int_min(log->length, SSC_LOG_WORDS);
    if (!count) return;
    ssc_feed(buffer, 1, 1, 1 + count);
    ssc_gl_buffer_read(buffer, 1, log->words, (size_t)count, site);
}
