// Decides whether the GPU runs a pass, and takes it through its tasks.
#include "compute/gpu.h"

#include "compute/away.h"
#include "gpu/filter.h"
#include "gpu/timing.h"

enum {
    // A short pass whose arrays are all on the host is done before the GPU could answer.
    FEWEST_ROUNDS = 4096,

    // A round runs again for each of its contributions to an array.
    MOST_CONTRIBUTIONS = 64,
};

// Starting GL takes about this long, so a program that has not needed it waits as long to try.
static const double seconds_of_a_start = 0.25;

static void start_gl(void) {
    ssc_gpu_flushed();
}

static bool try_to_start(SscGpuPasses *passes) {
    SscRuntime *runtime = ssc_runtime();
    if (passes->has_tried_to_start) return false;
    passes->has_tried_to_start = true;
    SscUndo *undo = runtime->undo;
    runtime->undo = NULL;
    ssc_protect(start_gl);
    runtime->undo = undo;
    return ssc_device()->started;
}

static bool has_array_on_gpu(const SscCompute *pass) {
    const SscShader *shader = pass->shader;
    for (const SscInput *input = shader->inputs; input < shader->inputs + shader->input_count;
         input++) {
        const SscArray *array =
            input->kind == SSC_INPUT_ARRAY ? ssc_pass_array(pass, input->offset) : NULL;
        if (array && array->gpu) return true;
    }
    return false;
}

static bool is_better_on_gpu(const SscWork *work) {
    if (ssc_runtime()->program->literal) return false;
    if (work->rounds < FEWEST_ROUNDS && !has_array_on_gpu(work->pass)) return false;
    bool has_started = ssc_device()->started ||
                       (work->cpu_seconds > seconds_of_a_start && try_to_start(ssc_gpu_passes()));
    return has_started && !ssc_device()->can.is_software;
}

static bool is_wanted(const SscWork *work) {
    SscComputeChoice choice = ssc_runtime()->options.compute;
    if (!work->pass->on_cpu || choice == SSC_COMPUTE_ON_GPU) return true;
    return choice == SSC_COMPUTE_ANYWHERE && is_better_on_gpu(work);
}

static void exchange_bound(SscGpu *gpu) {
    SscBound other = ssc_gpu_passes()->bound;
    ssc_gpu_passes()->bound = gpu->bound;
    gpu->bound = other;
    gpu->bound.recipe = NULL; // the cache may drop it meanwhile
}

static void refuse_stage_of_piece(const SscGpuWork *run) {
    for (int i = 1; i < run->recipe->part_count; i++) {
        const SscShader *piece = run->recipe->parts[i].shader;
        bool reads_vertices = false;
        for (int k = 0; piece && k < piece->input_count; k++)
            reads_vertices |= piece->inputs[k].kind == SSC_INPUT_ATTRIBUTE;
        if (piece && (reads_vertices || !piece->fragment))
            ssc_fault(piece->site, "this code reads a vertex, and a pass has none; %s splices it",
                      run->work->site);
    }
}

static SscGpuWork bind(SscGpu *gpu, const SscWork *work) {
    SscShader *shader = work->pass->shader;
    SscGpuWork run = {work, shader->state, .values = work->pass->values};
    if (run.recipe) return run;
    exchange_bound(gpu);
    ssc_bind(shader, work->pass->values);
    for (const SscInput *input = shader->inputs; input < shader->inputs + shader->input_count;
         input++)
        if (input->kind == SSC_INPUT_CODE)
            ssc_join_code(*(const SscClosure *)(run.values + input->offset));
    run.recipe = ssc_recipe_find(gpu);
    run.values = gpu->bound.values;
    exchange_bound(gpu);
    refuse_stage_of_piece(&run);
    return run;
}

static bool is_written(const SscShare *share) {
    return share->range.from < share->range.to && ssc_packed_words(share->array->element);
}

static bool has_elements(const SscArray *array) {
    return array && array->count;
}

// The written arrays come first, so that their textures are filled from their buffers.
static void prepare(SscGpu *gpu, SscGpuWork *run) {
    const SscWork *work = run->work;
    for (int i = 0; i < work->pass->owned_count; i++)
        if (is_written(&work->shares[i])) ssc_away_prepare(work->shares[i].array, work->site);
    for (int i = 0; i < work->pass->total_count; i++)
        if (has_elements(work->totals[i])) ssc_away_prepare(work->totals[i], work->site);
    const SscUses *samplers = &run->recipe->samplers;
    for (const SscUse *use = samplers->items; use < samplers->items + samplers->count; use++)
        if (use->stages) ssc_prepare_sampler(gpu, use, run->values, SSC_AS_PLAIN, work->site);
    if (gpu->device.can.unfiltered_formats)
        ssc_find_self_filtered(samplers, run->values, &run->variant);
    gpu->marked = NULL; // the next draw must tell its textures that they have changed again
}

// Whether one of the totals before `end` has contributed to the same array.
static bool is_gathered(const SscWork *work, const int32_t *most, int total, int end) {
    for (int i = 0; i < end; i++)
        if (most[i] && work->totals[i] == work->totals[total]) return true;
    return false;
}

static void run_tasks(const SscGpuWork *run, const int32_t *most) {
    const SscWork *work = run->work;
    const SscCompute *pass = work->pass;
    if (work->log) ssc_feed_log(run);
    for (int i = 0; i < pass->owned_count; i++)
        if (is_written(&work->shares[i]))
            (ssc_is_storable(work->shares[i].array) ? ssc_store_owned : ssc_feed_owned)(run, i);
    for (int i = 0; i < pass->total_count; i++) {
        if (!most[i]) continue;
        if (ssc_is_atomic(work, i))
            ssc_add_atomically(run, i, is_gathered(work, most, i, i));
        else
            ssc_gather_total(run, i, most[i], is_gathered(work, most, i, i));
    }

    for (int i = 0; i < pass->owned_count; i++)
        if (is_written(&work->shares[i]))
            ssc_away_commit(work->shares[i].array, work->shares[i].range, work->site);
    for (int i = 0; i < pass->total_count; i++)
        if (most[i] && !is_gathered(work, most, i, i))
            ssc_away_commit(work->totals[i], (SscRange){0, work->totals[i]->count}, work->site);
}

static bool may_leave_to_cpu(const SscWork *work) {
    return work->pass->on_cpu && ssc_runtime()->options.compute != SSC_COMPUTE_ON_GPU;
}

bool ssc_compute_on_gpu(SscWork *work) {
    const SscCompute *pass = work->pass;
    if (!is_wanted(work)) return false;
    SscGpu *gpu = ssc_gpu_flushed();
    if (pass->total_count && gpu->device.can.unblended_formats >> SSC_RGBA32F & 1) {
        if (pass->on_cpu) return false;
        ssc_fault(work->site, "this GPU cannot blend floats, as a total needs; read the texture or "
                              "splice the code in one pass, and make the total in another");
    }
    SscGpuWork run = bind(gpu, work);
    prepare(gpu, &run);
    int32_t most[pass->total_count + 1];
    ssc_zero_bits(most, sizeof most);
    for (int i = 0; i < pass->total_count; i++) {
        most[i] = has_elements(work->totals[i]);
        if (most[i] && !ssc_is_atomic(work, i)) most[i] = ssc_count_contributions(&run, i);
        if (most[i] > MOST_CONTRIBUTIONS && may_leave_to_cpu(work)) return false;
    }
    double started = ssc_start_timing();
    run_tasks(&run, most);
    ssc_end_timing(started, work->site, pass->shader->site);
    ssc_gl_check(&gpu->device, work->site);
    return true;
}
