// Finds what fragment shaders print for one pixel.
//
// GL 3.3 lets a fragment write only its outputs. So a batch that prints is drawn again, scissored
// to the pixel, into integer outputs that hold a few words of its log, and again for each further
// few. Those passes start from the depth that the pixel had, so the last fragment to pass the depth
// test is the one that is read, however the draws were batched.
#include "gpu/probe.h"

#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "gpu/program.h"
#include "gpu/target.h"

enum { MAX_LOG_WORDS = 4096, NO_FRAGMENT = -1, LOG_SLOTS = (1 << SSC_LOG_OUTPUTS) - 1 };

// What one shader's last fragment printed on one target.
typedef struct Log {
    const SscTarget *target;
    const SscShader *shader;
    const SscPrint *prints;
    SscArray *words;
    bool whole;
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

static void add_output(SscProbe *probe, int slot, GLenum point, GLenum format) {
    SscTarget *outputs = &probe->outputs;
    SscGlObject *buffer = ssc_gl_create(SSC_GL_RENDERBUFFER, probe);
    probe->buffers[slot] = buffer;
    glBindRenderbuffer(GL_RENDERBUFFER, buffer->name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, outputs->size.x, outputs->size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer->name);
}

// The outputs reach as far as the pixel, so that it is rasterized exactly as it was.
static void make_outputs(SscGpu *gpu, SscRectangle pixel) {
    SscTarget *outputs = &gpu->probe->outputs;
    if (outputs->size.x > pixel.x && outputs->size.y > pixel.y) return;
    delete_outputs(gpu->probe);
    outputs->size = (ssc_ivec2){pixel.x + 1, pixel.y + 1};
    outputs->slots = LOG_SLOTS;
    outputs->framebuffer = ssc_gl_create(SSC_GL_FRAMEBUFFER, gpu->probe);
    outputs->drawn = outputs->framebuffer->name;
    ssc_settings_apply_plain(gpu, outputs->drawn, pixel, false);
    GLenum points[SSC_LOG_OUTPUTS];
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++) {
        points[slot] = GL_COLOR_ATTACHMENT0 + (GLenum)slot;
        add_output(gpu->probe, slot, points[slot], GL_RGBA32I);
    }
    add_output(gpu->probe, SSC_DEPTH_SLOT, GL_DEPTH_ATTACHMENT,
               ssc_format_facts(SSC_DEPTH)->stored);
    glDrawBuffers(SSC_LOG_OUTPUTS, points);
    ssc_gl_check_memory(sizeof(GLint[4][SSC_LOG_OUTPUTS]) * (size_t)pixel.x * (size_t)pixel.y,
                        NULL);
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
static int run_pass(SscGpu *gpu, const SscPending *batch, ptrdiff_t count, float depth,
                    SscArray *words) {
    SscRectangle pixel = batch->settings.scissor;
    ssc_settings_apply_plain(gpu, gpu->probe->outputs.drawn, pixel, false);
    glClearBufferiv(GL_COLOR, 0, (GLint[4]){NO_FRAGMENT});
    glClearBufferfv(GL_DEPTH, 0, &depth);

    SscGlProgram *program = ssc_program_find(batch->recipe, batch->varying, SSC_FINISH_LOGS);
    ssc_program_use(&gpu->device.bound, program);
    glUniform1i(glGetUniformLocation(program->name, SSC_GLSL_LOG_FIRST), (GLint)words->count);
    ssc_send_batch(gpu, batch, count, program, LOG_SLOTS);

    GLint read[4 * SSC_LOG_OUTPUTS];
    for (int slot = 0; slot < SSC_LOG_OUTPUTS; slot++) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)slot);
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA_INTEGER, GL_INT, &read[4 * slot]);
    }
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
                     float depth) {
    make_outputs(gpu, pixel);
    SscPending batch = redirected(gpu, *pending, pixel);
    SscArray *words = ssc_array_new(&ssc_type_Int, 0, NULL);
    int length;
    do {
        length = run_pass(gpu, &batch, count, depth, words);
    } while (words->count < length && words->count < MAX_LOG_WORDS);
    if (length == NO_FRAGMENT) return;
    if (words->count > MAX_LOG_WORDS) words->count = MAX_LOG_WORDS;

    const SscRecipe *recipe = pending->recipe;
    Log *log = ssc_allocate(sizeof *log);
    *log = (Log){pending->settings.target, recipe->shader,
                 recipe->prints,           words,
                 words->count == length,   NULL};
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
    ssc_submit(gpu, pending, count);
    bool is_opaque = settings->blend == SSC_BLEND_OFF && settings->color_write;
    if (is_opaque && ssc_target_read_depth(settings->target, pixel.x, pixel.y) != depth)
        forget(probe, settings->target, NULL);
    if (pending->recipe->prints) keep_log(gpu, pending, count, pixel, depth);
}

void ssc_probe_finish(SscGpu *gpu) {
    SscProbe *probe = gpu->probe;
    if (!probe) return;
    gpu->probe = NULL;
    delete_outputs(probe);
    for (const Log *log = probe->logs; log; log = log->next)
        ssc_print_log(log->prints, log->words, log->whole);
}
