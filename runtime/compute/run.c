// Works out which elements a pass writes, checks that no two rounds collide, and has the GPU or
// the CPU run it.
#include "compute/work.h"

#include "core/log.h"
#include "core/types.h"

#include <stdlib.h>

// A shorter pass is not worth reading the clock for.
enum { TIMED_ROUNDS = 4096 };

typedef struct {
    const SscCompute *last;
    SscArray *shares, *totals;
    SscArray *boxes; // for the totals that are variables: at 2n, of Floats, and at 2n + 1, of Ints
    SscRoundLog *log;
    SscSpares spares;
    double cpu_seconds;
} Passes;

static const SscType share_type = {SSC_KIND_HANDLE, "Share", sizeof(SscShare),
                                   .has_pointers = true};
static const SscType array_type = {SSC_KIND_HANDLE, "Array", sizeof(SscArray *),
                                   .has_pointers = true};
static const SscType floats_type = {SSC_KIND_VECTOR, "Floats",        sizeof(double[4]),
                                    false,           &ssc_type_Float, .count = 4};

static Passes *passes(void) {
    Passes *all = ssc_slot(SSC_SLOT_PASSES, sizeof *all, NULL);
    if (all->boxes) return all;
    all->shares = ssc_array_new(&share_type, 0, NULL);
    all->totals = ssc_array_new(&array_type, 0, NULL);
    all->boxes = ssc_array_new(&array_type, 0, NULL);
    return all;
}

static const int32_t *numbers_at(const SscCompute *pass, uint32_t offset) {
    return (const int32_t *)((const char *)pass->values + offset);
}

static void count_rounds(SscWork *work) {
    const int32_t *from = numbers_at(work->pass, work->pass->from);
    const int32_t *to = numbers_at(work->pass, work->pass->to);
    if (to[0] <= from[0] || to[1] <= from[1]) return;
    double rounds = ((double)to[0] - from[0]) * ((double)to[1] - from[1]);
    if (rounds > INT32_MAX)
        ssc_fault(work->site, "this pass has %.0f rounds, and the most is %d", rounds, INT32_MAX);
    work->rounds = (int32_t)rounds;
    for (int axis = 0; axis < SSC_AXES; axis++) {
        work->from[axis] = from[axis];
        work->counts[axis] = to[axis] - from[axis];
    }
}

static _Noreturn void fault_collision(const SscWork *work, const SscOwned *owned, SscStride inner,
                                      SscStride outer) {
    if (inner.step == 0)
        ssc_fault(work->site, "every round of this pass would write the same element of `%s`",
                  owned->name);
    ssc_fault(work->site,
              "two rounds of this pass may write one element of `%s`: its rows start %.0f apart, "
              "but each has %d rounds",
              owned->name, (double)outer.step, inner.count);
}

static int64_t reach_of(SscStride stride) {
    return stride.step * (stride.count - 1);
}

static ptrdiff_t within(int64_t index, ptrdiff_t count) {
    return index < 0 ? 0 : index > count ? count : (ptrdiff_t)index;
}

// The first round's index wraps as any Int does. The others are measured from it.
static SscShare share_of(const SscWork *work, const SscOwned *owned) {
    const int32_t *index = numbers_at(work->pass, owned->index);
    SscShare share = {.array = ssc_pass_array(work->pass, owned->array)};
    share.lowest = ssc_add(index[SSC_AXES], ssc_add(ssc_multiply(index[0], work->from[0]),
                                                    ssc_multiply(index[1], work->from[1])));
    SscStride strides[SSC_AXES];
    for (int axis = 0; axis < SSC_AXES; axis++) {
        int32_t count = work->counts[axis];
        strides[axis] =
            (SscStride){axis, count, count > 1 ? llabs(index[axis]) : INT32_MAX, index[axis] < 0};
        if (index[axis] < 0) share.lowest -= reach_of(strides[axis]);
    }
    SscStride inner = share.strides[0] = strides[strides[1].step < strides[0].step];
    SscStride outer = share.strides[1] = strides[!inner.axis];
    if (inner.step == 0 || (outer.count > 1 && outer.step <= reach_of(inner)))
        fault_collision(work, owned, inner, outer);
    share.end = share.lowest + reach_of(inner) + reach_of(outer) + 1;
    if (share.lowest < INT32_MIN || share.end - 1 > INT32_MAX ||
        share.end - share.lowest > INT32_MAX)
        ssc_fault(work->site, "the index of `%s` overflows in this pass", owned->name);
    ptrdiff_t count = share.array ? share.array->count : 0;
    share.range = (SscRange){within(share.lowest, count), within(share.end, count)};
    return share;
}

static void refuse_alias(const SscWork *work, int owned, const SscArray *other, const char *name) {
    if (!other || other != work->shares[owned].array) return;
    ssc_fault(work->site,
              "`%s` and `%s` are one array, and this pass writes it by both names; give one a "
              "`copy`, or use two passes",
              work->pass->owned[owned].name, name);
}

static bool are_at_odds(const SscTotal *a, const SscTotal *b) {
    return a->kind != b->kind && a->first_word < b->first_word + b->parts &&
           b->first_word < a->first_word + a->parts;
}

static void refuse_aliases(const SscWork *work) {
    const SscCompute *pass = work->pass;
    for (int i = 0; i < pass->owned_count; i++) {
        for (int other = i + 1; other < pass->owned_count; other++)
            refuse_alias(work, i, work->shares[other].array, pass->owned[other].name);
        for (int total = 0; total < pass->total_count; total++)
            refuse_alias(work, i, work->totals[total], pass->totals[total].name);
    }
    for (int i = 0; i < pass->total_count; i++)
        for (int other = 0; other < i; other++)
            if (work->totals[i] && work->totals[i] == work->totals[other] &&
                are_at_odds(&pass->totals[i], &pass->totals[other]))
                ssc_fault(work->site,
                          "`%s` and `%s` are one array, and this pass makes two kinds of total in "
                          "it; use two passes",
                          pass->totals[other].name, pass->totals[i].name);
}

static SscArray *empty_box(Passes *all, int number, const SscTotal *total) {
    int place = 2 * number + total->is_int;
    if (all->boxes->count <= place) ssc_array_resize(all->boxes, place + 1, &(SscArray *){0}, NULL);
    SscArray **box = ssc_element(all->boxes, place);
    if (!*box) *box = ssc_array_new(total->is_int ? &ssc_type_Int : &floats_type, 0, NULL);
    double empty = ssc_empty_total(total);
    const void *item = total->is_int ? (void *)&(int32_t){(int32_t)empty}
                                     : (void *)(double[]){empty, empty, empty, empty};
    ssc_array_splice(*box, 0, (*box)->count, item, 1, NULL);
    return *box;
}

static void find_totals(Passes *all, SscWork *work) {
    const SscCompute *pass = work->pass;
    all->totals->count = 0;
    for (int i = 0; i < pass->total_count; i++) {
        const SscTotal *total = &pass->totals[i];
        SSC_PUSH(SscArray *, all->totals,
                 total->is_variable ? empty_box(all, i, total) : ssc_pass_array(pass, total->array),
                 NULL);
    }
    work->totals = all->totals->items;
}

static void find_shares(Passes *all, SscWork *work) {
    all->shares->count = 0;
    for (int i = 0; i < work->pass->owned_count; i++)
        SSC_PUSH(SscShare, all->shares, share_of(work, &work->pass->owned[i]), NULL);
    work->shares = all->shares->items;
}

// Without --round, it is the first. NULL if the pass has no such round.
static SscRoundLog *start_log(Passes *all, const SscWork *work) {
    const SscOptions *options = &ssc_runtime()->options;
    if (!all->log) all->log = ssc_allocate(sizeof *all->log);
    SscRoundLog *log = all->log;
    log->length = 0;
    bool has_round = !options->round_axes || options->round_axes == work->pass->axes;
    for (int axis = 0; axis < SSC_AXES; axis++) {
        log->round[axis] = axis < options->round_axes ? options->round[axis] : work->from[axis];
        has_round &= (uint32_t)ssc_subtract(log->round[axis], work->from[axis]) <
                     (uint32_t)work->counts[axis];
    }
    return has_round ? log : NULL;
}

static void run(Passes *all, SscWork *work) {
    const SscCompute *pass = work->pass;
    if (pass->on_gpu && pass->on_gpu(work)) return;
    bool is_timed = pass->has_loops || work->rounds >= TIMED_ROUNDS;
    double start = is_timed ? ssc_stopwatch() : 0;
    ssc_compute_on_cpu(work, &all->spares);
    if (is_timed) all->cpu_seconds += ssc_stopwatch() - start;
}

void ssc_compute(const SscCompute *pass) {
    Passes *all = passes();
    SscWork work = {pass, pass->shader->site, .cpu_seconds = all->cpu_seconds};
    all->last = pass;
    count_rounds(&work);
    find_totals(all, &work);
    if (!work.rounds) return;
    find_shares(all, &work);
    refuse_aliases(&work);
    if (pass->shader->prints) work.log = start_log(all, &work);
    run(all, &work);
    if (work.log) ssc_print_log(pass->shader->prints, work.log->words, work.log->length, "round");
}

static const void *box_of(const Passes *all, int32_t total) {
    return ssc_items(SSC_ITEMS(SscArray *, all->totals)[total]);
}

int32_t ssc_int_total(int32_t before, int32_t total) {
    const Passes *all = passes();
    return ssc_combine_ints(all->last->totals[total].kind, before,
                            *(const int32_t *)box_of(all, total));
}

double ssc_float_total(double before, int32_t total, int32_t part) {
    const Passes *all = passes();
    return ssc_combine_floats(all->last->totals[total].kind, before,
                              ((const double *)box_of(all, total))[part]);
}
