// Runs a pass on the processor's cores. Workers take turns at spans of rounds, always in the same
// way, so that a sum of Floats comes out the same in every run.
//
// An array is written in place, unless rounds read each other's elements. Then they write to a
// spare, which takes its place. Each worker has sums of its own for each total, so none waits.
#include "compute/work.h"

#include "core/heap.h"
#include "core/pack.h"
#include "core/types.h"
#include "os/cores.h"

#include <string.h>

enum {
    ROUNDS_OF_A_WORKER = 16384, // fewer are done before another core has woken
    ROUNDS_IN_A_LOOP = 256,     // a guess
    TURNS = 16,                 // of each worker, to even out rounds with loops in them
    LINE = 128,                 // bytes that two cores should not share
};

typedef struct {
    const SscWork *work;
    int workers;
    int32_t turn;   // in rounds
    void **outputs; // of each owned array
    void **sums;    // of each total, for one worker after another
} Job;

static void *take_spare(SscSpares *spares, size_t size, bool has_pointers, SscSite site) {
    for (SscSpare *spare = spares->items; spare < spares->items + SSC_SPARES; spare++) {
        if (spare->size != size || spare->has_pointers != has_pointers) continue;
        void *block = spare->link ? *spare->link : NULL;
        *spare = (SscSpare){0};
        if (block) return block;
    }
    return ssc_heap_allocate(size, has_pointers, site);
}

static void leave_spare(SscSpares *spares, void *block, size_t size, bool has_pointers) {
    SscSpare *spare = spares->items;
    while (spare < spares->items + SSC_SPARES && spare->link)
        spare++;
    if (spare == spares->items + SSC_SPARES) spare = &spares->items[spares->next++ % SSC_SPARES];
    *spare = (SscSpare){ssc_weak_link(block), size, has_pointers};
}

// Own elements

static void bring_arrays(const SscCompute *pass) {
    const SscShader *shader = pass->shader;
    for (int i = 0; i < shader->input_count; i++)
        if (shader->inputs[i].kind == SSC_INPUT_ARRAY)
            ssc_bring(ssc_pass_array(pass, shader->inputs[i].offset));
}

// A round whose index is out of range reads the nearest element, which is another's.
static bool is_shared(const SscCompute *pass, const SscShare *share) {
    const SscShader *shader = pass->shader;
    for (int i = 0; i < shader->input_count; i++) {
        const SscInput *input = &shader->inputs[i];
        if (input->flags & SSC_IS_SHARED && ssc_pass_array(pass, input->offset) == share->array)
            return true;
    }
    return share->lowest < 0 || share->end > share->array->count;
}

static void copy_between(const SscArray *array, char *to, const char *from, SscRange range) {
    size_t size = array->element->size, start = (size_t)range.from * size;
    if (range.from < range.to)
        memcpy(to + start, from + start, (size_t)(range.to - range.from) * size);
}

// The spare has all of the array, or just the part that is written if that is short.
static SscRange range_of_spare(const SscShare *share) {
    ptrdiff_t count = share->array->count;
    return share->range.to - share->range.from < count / 2 ? share->range : (SscRange){0, count};
}

static void copy_unowned(const SscShare *share, char *spare) {
    SscStride inner = share->strides[0], outer = share->strides[1];
    SscRange left = range_of_spare(share);
    for (int32_t row = 0; inner.step == 1 && row < outer.count; row++) {
        int64_t start = share->lowest + row * outer.step, end = start + inner.count;
        if (start >= left.to) break;
        if (start > left.from)
            copy_between(share->array, spare, share->array->items,
                         (SscRange){left.from, (ptrdiff_t)start});
        if (end > left.from) left.from = end < left.to ? (ptrdiff_t)end : left.to;
    }
    copy_between(share->array, spare, share->array->items, left);
}

static size_t bytes_of(const SscArray *array) {
    return (size_t)array->capacity * array->element->size;
}

static void *start_output(const SscWork *work, const SscShare *share, SscSpares *spares) {
    const SscArray *array = share->array;
    if (share->range.from == share->range.to) return NULL;
    if (!is_shared(work->pass, share)) return array->items;
    char *spare = take_spare(spares, bytes_of(array), array->element->has_pointers, work->site);
    copy_unowned(share, spare);
    return spare;
}

static void finish_output(const SscShare *share, void *output, SscSpares *spares) {
    SscArray *array = share->array;
    if (!output) return;
    ssc_touch_range(array, share->range.from, share->range.to);
    if (output == array->items) return;
    SscRange held = range_of_spare(share);
    void *spare = output;
    if (held.to - held.from < array->count || bytes_of(array) <= SSC_SMALL_ARRAY) {
        copy_between(array, array->items, output, held);
    } else {
        spare = array->items;
        array->items = output;
    }
    leave_spare(spares, spare, bytes_of(array), array->element->has_pointers);
}

// Totals

static size_t sum_count(const SscWork *work, int total) {
    const SscArray *array = work->totals[total];
    return array ? (size_t)array->count * (size_t)work->pass->totals[total].parts : 0;
}

static size_t size_of_a_sum(const SscTotal *total) {
    return total->is_int ? sizeof(int32_t) : sizeof(double);
}

static size_t sum_bytes(const SscWork *work, int total) {
    return (sum_count(work, total) * size_of_a_sum(&work->pass->totals[total]) / LINE + 2) * LINE;
}

static void deal_out_sums(const Job *job, char *memory) {
    int totals = job->work->pass->total_count;
    for (int i = 0; i < job->workers * totals; i++) {
        job->sums[i] = memory;
        memory += sum_bytes(job->work, i % totals);
    }
}

static void empty_sums(const SscTotal *total, void *sums, size_t count) {
    double empty = ssc_empty_total(total);
    if (total->is_int)
        for (size_t i = 0; i < count; i++)
            ((int32_t *)sums)[i] = (int32_t)empty;
    else
        for (size_t i = 0; i < count; i++)
            ((double *)sums)[i] = empty;
}

// `sums` has one for each element, `step` apart.
static void add_to_leaves(const SscArray *array, SscField leaf, SscTotalKind kind, const void *sums,
                          size_t step) {
    char *at = (char *)array->items + leaf.offset;
    size_t size = array->element->size, end = (size_t)array->count * step;
    if (leaf.type->kind == SSC_KIND_FLOAT)
        for (size_t i = 0; i < end; i += step, at += size)
            ssc_contribute_float(at, 0, kind, ((const double *)sums)[i]);
    else if (leaf.type->kind == SSC_KIND_FLOAT32)
        for (size_t i = 0; i < end; i += step, at += size)
            *(float *)at = (float)ssc_combine_floats(kind, *(float *)at, ((const double *)sums)[i]);
    else
        for (size_t i = 0; i < end; i += step, at += size)
            ssc_contribute_int(at, 0, kind, ((const int32_t *)sums)[i]);
}

static void add_up_total(const Job *job, int number) {
    const SscCompute *pass = job->work->pass;
    const SscTotal *total = &pass->totals[number];
    SscArray *array = job->work->totals[number];
    if (!array) return;
    for (int part = 0; part < total->parts; part++) {
        SscField leaf = ssc_packed_leaf(array->element, (size_t)total->first_word + (size_t)part);
        for (int worker = 0; worker < job->workers; worker++)
            add_to_leaves(array, leaf, total->kind,
                          (char *)job->sums[worker * pass->total_count + number] +
                              (size_t)part * size_of_a_sum(total),
                          (size_t)total->parts);
    }
    ssc_touch_range(array, 0, array->count);
}

// Rounds

static void run_turn(const SscWork *work, SscSpan span, int32_t first, int32_t count) {
    int32_t width = work->counts[0], x = first % width, y = first / width;
    for (; count > 0; count -= span.count, x += span.count) {
        if (x == width) x = 0, y++;
        span.round[0] = work->from[0] + x;
        span.round[1] = work->from[1] + y;
        span.count = ssc_int_min(ssc_int_min(count, width - x), SSC_LONGEST_SPAN);
        work->pass->on_cpu(&span);
    }
}

static void take_turns(void *given, int worker) {
    const Job *job = given;
    const SscWork *work = job->work;
    SscSpan span = {.outputs = job->outputs,
                    .sums = job->sums + worker * work->pass->total_count,
                    .log = work->log};
    for (int i = 0; i < work->pass->total_count; i++)
        empty_sums(&work->pass->totals[i], span.sums[i], sum_count(work, i));
    for (int64_t first = (int64_t)worker * job->turn; first < work->rounds;
         first += (int64_t)job->workers * job->turn)
        run_turn(work, span, (int32_t)first,
                 ssc_int_min(job->turn, (int32_t)(work->rounds - first)));
}

// Each worker must also empty its sums, and have them added up.
static int count_workers(const SscWork *work) {
    if (ssc_runtime()->program->literal) return 1;
    double load = (double)work->rounds * (work->pass->has_loops ? ROUNDS_IN_A_LOOP : 1);
    double cost = ROUNDS_OF_A_WORKER;
    for (int i = 0; i < work->pass->total_count; i++)
        cost += (double)sum_count(work, i);
    if (load < 2 * cost) return 1;
    return (int)ssc_min(ssc_min(load / cost, work->rounds), ssc_os_core_count());
}

void ssc_compute_on_cpu(const SscWork *work, SscSpares *spares) {
    const SscCompute *pass = work->pass;
    Job job = {.work = work, .workers = count_workers(work)};
    job.turn = (work->rounds - 1) / (job.workers * (pass->has_loops ? TURNS : 1)) + 1;
    size_t sums_size = 0;
    for (int i = 0; i < pass->total_count; i++)
        sums_size += (size_t)job.workers * sum_bytes(work, i);
    void *blocks[pass->owned_count + job.workers * pass->total_count + 1];
    job.outputs = blocks;
    job.sums = blocks + pass->owned_count;

    bring_arrays(pass);
    for (int i = 0; i < pass->owned_count; i++)
        job.outputs[i] = start_output(work, &work->shares[i], spares);
    char *sums = sums_size ? take_spare(spares, sums_size, false, work->site) : NULL;
    if (sums) deal_out_sums(&job, sums);

    ssc_os_share_work(job.workers, take_turns, &job);

    for (int i = 0; i < pass->owned_count; i++)
        finish_output(&work->shares[i], job.outputs[i], spares);
    for (int i = 0; i < pass->total_count; i++)
        add_up_total(&job, i);
    if (sums) leave_spare(spares, sums, sums_size, false);
}
