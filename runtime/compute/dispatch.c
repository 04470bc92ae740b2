// The tasks of OpenGL 4.3's compute shaders, which write straight into an array's second buffer.
#include "compute/gpu.h"

#include "compute/away.h"
#include "device/buffer.h"

// So many share the work of emptying a group's own sums and adding them up.
enum { SHORT_ROUNDS_OF_AN_INVOCATION = 64 };

bool ssc_is_storable(const SscArray *array) {
    return (size_t)array->count * array->gpu->words <= (size_t)ssc_device()->can.storage_words;
}

bool ssc_is_atomic(const SscWork *work, int total) {
    return work->pass->totals[total].is_int && ssc_is_storable(work->totals[total]);
}

static void dispatch(const SscGpuWork *run, SscTask task, SscTaskValues values,
                     const SscGlObject *buffer, SscRange range, int32_t of_a_group) {
    for (values.rounds.end = (int32_t)range.from; values.rounds.end < range.to;) {
        int32_t count = ssc_int_min((int32_t)range.to - values.rounds.end, SSC_ROUNDS_OF_A_DRAW);
        values.rounds.first = values.rounds.end;
        values.rounds.end += count;
        ssc_task_start(run, task, &values);
        ssc_gl_dispatch(buffer, (count - 1) / of_a_group + 1);
    }
}

void ssc_store_owned(const SscGpuWork *run, int owned) {
    const SscShare *share = &run->work->shares[owned];
    dispatch(run, (SscTask){SSC_TASK_STORED, owned, share->strides[0].step == 1},
             ssc_task_values(run->work, share), ssc_away_prepare(share->array, run->work->site),
             share->range, SSC_GROUP);
}

void ssc_add_atomically(const SscGpuWork *run, int total, bool has_earlier) {
    const SscWork *work = run->work;
    SscArray *array = work->totals[total];
    const SscGlObject *sums = ssc_away_prepare(array, work->site);
    if (!has_earlier)
        ssc_gl_buffer_copy(ssc_away_buffer(array), sums, 0,
                           (size_t)array->count * array->gpu->words);
    int32_t of_a_group = SSC_GROUP * (work->pass->has_loops ? 1 : SHORT_ROUNDS_OF_AN_INVOCATION);
    dispatch(run, (SscTask){SSC_TASK_ATOMIC, total, true}, ssc_total_values(work, array->count),
             sums, (SscRange){0, work->rounds}, of_a_group);
}
