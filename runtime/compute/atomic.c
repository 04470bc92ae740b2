// Totals of Int by OpenGL 4.3's atomic operations, straight into the array's second buffer.
#include "compute/gpu.h"

#include "compute/away.h"
#include "device/buffer.h"

// So many share the work of emptying a group's own sums and adding them up.
enum { SHORT_ROUNDS_OF_AN_INVOCATION = 64 };

bool ssc_is_atomic(const SscWork *work, int total) {
    const SscArray *array = work->totals[total];
    return work->pass->totals[total].is_int &&
           (size_t)array->count * array->gpu->words <= (size_t)ssc_device()->can.storage_words;
}

void ssc_add_atomically(const SscGpuWork *run, int total, bool has_earlier) {
    const SscWork *work = run->work;
    SscArray *array = work->totals[total];
    const SscGlObject *sums = ssc_away_prepare(array, work->site);
    if (!has_earlier)
        ssc_gl_buffer_copy(ssc_away_buffer(array), sums, 0,
                           (size_t)array->count * array->gpu->words);
    int32_t of_a_group = SSC_GROUP * (work->pass->has_loops ? 1 : SHORT_ROUNDS_OF_AN_INVOCATION);
    SscTaskValues values = ssc_total_values(work, array->count);
    while (values.rounds.end < work->rounds) {
        int32_t count = ssc_int_min(work->rounds - values.rounds.end, SSC_ROUNDS_OF_A_DRAW);
        values.rounds.first = values.rounds.end;
        values.rounds.end += count;
        ssc_task_start(run, (SscTask){SSC_TASK_ATOMIC, total, true}, &values);
        ssc_gl_dispatch(sums, (count - 1) / of_a_group + 1);
    }
}
