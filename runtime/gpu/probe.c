// Finds what fragment shaders print for one pixel.
//
// GL lets a fragment write only its outputs. So a batch that prints is drawn again, scissored
// to the pixel, into integer outputs that hold a few words of its log, and again for each further
// few. Those passes start from the depth that the pixel had, so the last fragment to pass the depth
// test is the one that is read, however the draws were batched.
#include "gpu/probe.h"

#include "core/log.h"
#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"

enum { NO_FRAGMENT = -1, LOG_SLOTS = (1 << SSC_LOG_OUTPUTS) - 1 };

// What one shader's last fragment printed on one target.
typedef struct Log {
    const SscTarget *target;
    const SscShader *shader;
    const SscPrint *prints;
    SscArray *words;
    int length;
    struct Log *next;
} Log;

struct SscProbe {
    ssc_vec2 place; // from 0 to 1, so that it stands for a pixel of any target
    Log *logs;      // in the order of their draws
    SscTarget outputs;
    SscGlObject *buffers[SSC_TARGET_SLOTS];
};

void ssc_probe_start(int x, int y) {
    SscGpu *gpu = ssc_gpu_flushed();
    gpu->probe = ssc_allocate(sizeof *gpu->probe);
    gpu->probe->place =
        (ssc_vec2){((float)x + 0.5F) / ssc->screen_size.x, ((float)y + 0.5F) / ssc->screen_size.y};
}

static void delete_outputs(SscProbe *probe) {
    ssc_gl_delete(&probe->outputs.framebuffer);
    for (int slot = 0; slot < SSC_TARGET_SLOTS; slot++)
        ssc_gl_delete(&probe->buffers[slot]);
}

// The outputs reach as far as the pixel, so that it is rasterized exactly as it was.
static void make_outputs(SscGpu *gpu, SscRectangle pixel) {
    SscTarget *outputs = &gpu->probe->outputs;
    if (outputs->size.x > pixel.x && outputs->size.y > pixel.y) return;
    delete_outputs(gpu->probe);
    outputs->size = (ssc_ivec2){pixel.x + 1, pixel.y + 1};
    outputs->slots = LOG_SLOTS;
    outputs->framebuffer = ssc_gl_create(ssc_device(), SSC_GL_FRAMEBUFFER, gpu->probe);
    outputs->drawn = outputs->framebuffer->name;
    ssc_gl_open(&gpu->device, outputs->drawn, pixel, false);
    SscGlObject **buffers = gpu->probe->buffers;
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++) {
        buffers[slot] = ssc_gl_word_renderbuffer_new(&gpu->device, gpu->probe, outputs->size);
        ssc_gl_attach(slot, buffers[slot], 0, 0);
    }
    buffers[SSC_DEPTH_SLOT] =
        ssc_gl_renderbuffer_new(&gpu->device, gpu->probe, SSC_DEPTH, 0, outputs->size, NULL);
    ssc_gl_attach(SSC_DEPTH_SLOT, buffers[SSC_DEPTH_SLOT], 0, 0);
    ssc_gl_choose_slots(outputs->chosen_slots = LOG_SLOTS);
}

// The depth is copied, since reading it as a number might change its last bit.
static void reset_outputs(SscGpu *gpu, SscRectangle pixel, const SscTexture *depth) {
    SscGlName from = ssc_texture_open(depth, 0, 0);
    ssc_gl_open(&gpu->device, gpu->probe->outputs.drawn, pixel, false);
    ssc_gl_clear_words(0, (int32_t[4]){NO_FRAGMENT});
    ssc_gl_copy(&gpu->device, from, (SscRectangle){0, 0, 1, 1}, (ssc_ivec2){pixel.x, pixel.y},
                true);
    ssc_texture_close(depth);
}

static SscPending redirected(SscGpu *gpu, SscPending batch, SscRectangle pixel) {
    SscSettings *settings = &batch.settings;
    ssc_ivec2 size = ssc_target_size(settings->target);
    if (settings->viewport.width < 0) settings->viewport = (SscRectangle){0, 0, size.x, size.y};
    settings->target = &gpu->probe->outputs;
    settings->scissor = pixel;
    settings->color_write = true;
    batch.settings_version = ++gpu->settings_version;
    return batch;
}

// Adds the next words of the log to `words`, and returns the log's whole length.
static int run_pass(SscGpu *gpu, const SscPending *batch, ptrdiff_t count, const SscTexture *depth,
                    SscArray *words) {
    SscRectangle pixel = batch->settings.scissor;
    reset_outputs(gpu, pixel, depth);

    SscProgramVariant logging = batch->reading.variant;
    logging.finish = SSC_FINISH_LOGS;
    SscGlProgram *program = ssc_program_find(batch->recipe, batch->varying, logging);
    ssc_gl_set_int(program->object, SSC_GLSL_LOG_FIRST, (int32_t)words->count);
    ssc_bind_batch(gpu, batch, count, program, LOG_SLOTS);
    ssc_draw_batch(&batch->draw, count);

    int32_t read[4 * SSC_LOG_OUTPUTS];
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++)
        ssc_gl_read_words(slot, (ssc_ivec2){pixel.x, pixel.y}, &read[4 * slot]);
    for (int i = 1; i <= SSC_LOG_PASS_WORDS && words->count < read[0]; i++)
        ssc_push(words, &read[i], sizeof *read, NULL);
    return read[0];
}

// Forgets one shader's log for a target, or with NULL every shader's. Returns the list's end.
static Log **forget(SscProbe *probe, const SscTarget *target, const SscShader *shader) {
    Log **link = &probe->logs;
    while (*link) {
        if ((*link)->target == target && (!shader || (*link)->shader == shader))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    return link;
}

static void keep_log(SscGpu *gpu, const SscPending *pending, ptrdiff_t count, SscRectangle pixel,
                     const SscTexture *depth) {
    make_outputs(gpu, pixel);
    SscPending batch = redirected(gpu, *pending, pixel);
    SscArray *words = ssc_array_new(&ssc_type_Int, 0, NULL);
    int length;
    do {
        length = run_pass(gpu, &batch, count, depth, words);
    } while (words->count < length && words->count < SSC_LOG_WORDS);
    if (length == NO_FRAGMENT) return;

    const SscRecipe *recipe = pending->recipe;
    Log *log = ssc_allocate(sizeof *log);
    *log = (Log){pending->settings.target, recipe->shader, recipe->prints, words, length, NULL};
    *forget(gpu->probe, log->target, log->shader) = log;
}

static bool is_scissored(SscRectangle scissor, SscRectangle pixel) {
    return scissor.width >= 0 &&
           (pixel.x < scissor.x || pixel.x - (int64_t)scissor.x >= scissor.width ||
            pixel.y < scissor.y || pixel.y - (int64_t)scissor.y >= scissor.height);
}

void ssc_probe_batch(SscGpu *gpu, const SscPending *pending, ptrdiff_t count) {
    SscProbe *probe = gpu->probe;
    const SscSettings *settings = &pending->settings;
    ssc_ivec2 size = ssc_target_size(settings->target);
    SscRectangle pixel = {(int32_t)(probe->place.x * (float)size.x),
                          (int32_t)(probe->place.y * (float)size.y), 1, 1};
    if ((!pending->recipe->prints && !probe->logs) || is_scissored(settings->scissor, pixel)) {
        ssc_submit(gpu, pending, count);
        return;
    }
    float depth = ssc_target_read_depth(settings->target, pixel.x, pixel.y);
    const SscAttachment *at = &settings->target->attachments[SSC_DEPTH_SLOT];
    SscTexture *before = ssc_texture_crop(at->texture, at->face, 0, pixel, NULL);
    ssc_submit(gpu, pending, count);
    bool is_opaque = settings->blend == SSC_BLEND_OFF && settings->color_write;
    if (is_opaque && ssc_target_read_depth(settings->target, pixel.x, pixel.y) != depth)
        forget(probe, settings->target, NULL);
    if (pending->recipe->prints) keep_log(gpu, pending, count, pixel, before);
    ssc_gl_delete(&before->object);
}

void ssc_probe_finish(SscGpu *gpu) {
    SscProbe *probe = gpu->probe;
    if (!probe) return;
    gpu->probe = NULL;
    delete_outputs(probe);
    for (const Log *log = probe->logs; log; log = log->next)
        ssc_print_log(log->prints, log->words->items, log->length, "pixel");
}
