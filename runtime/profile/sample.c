// The host's time is found by looking, from another thread, at the lines that are running.
#include "profile/profile.h"

#include "core/heap.h"
#include "os/ticker.h"

static void add_whole(SscTimes *times, long sample, double seconds) {
    if (times->last_sample != sample) times->whole += seconds; // once, however it recurses
    times->last_sample = sample;
}

static void charge(SscProfiler *profiler, SscPhase *phase, double seconds) {
    const SscProfile *profile = profiler->profile;
    long sample = ++profiler->samples;
    int innermost = 0;
    for (int i = 0, depth = ssc_int_min(profile->depth, SSC_PROFILED_CALLS); i < depth; i++) {
        int line = profile->running[i];
        if (!line) continue;
        add_whole(&phase->lines[line], sample, seconds);
        add_whole(&phase->functions[profile->lines[line].function], sample, seconds);
        innermost = line;
    }
    bool is_collecting = *(volatile bool *)&profiler->runtime->is_collecting;
    if (innermost && !is_collecting) {
        phase->lines[innermost].own += seconds;
        phase->functions[profile->lines[innermost].function].own += seconds;
    } else {
        SscTimes *other =
            &phase->lines[profile->line_count + (is_collecting ? SSC_IN_COLLECTOR : SSC_OUTSIDE)];
        other->own = other->whole += seconds;
    }
}

static void take_sample(void *state) {
    SscProfiler *profiler = state;
    double now = ssc_stopwatch(), seconds = now - profiler->last_sample_time;
    profiler->last_sample_time = now;
    long frame = *(volatile long *)&profiler->runtime->stats.frames;
    if (frame == 0)
        charge(profiler, &profiler->setup, seconds);
    else if (!ssc_is_timed_on_gpu(frame))
        charge(profiler, &profiler->frames, seconds);
}

static void note_gpu_time(SscSite site, SscSite shader, double seconds) {
    SscProfiler *profiler = ssc_runtime()->slots[SSC_SLOT_PROFILER].state;
    SscArray *times = (profiler->runtime->stats.frames ? profiler->frames : profiler->setup).on_gpu;
    for (ptrdiff_t i = 0; i < times->count; i++) {
        SscGpuTime *time = &SSC_ITEMS(SscGpuTime, times)[i];
        if (time->site != site || time->shader != shader) continue;
        time->seconds += seconds;
        time->count++;
        return;
    }
    ssc_push(times, &(SscGpuTime){site, shader, seconds, 1}, sizeof(SscGpuTime), NULL);
}

static SscPhase new_phase(const SscProfile *profile) {
    static const SscType gpu_time = {.size = sizeof(SscGpuTime)};
    return (SscPhase){
        ssc_allocate((size_t)(profile->line_count + SSC_NOT_LINES) * sizeof(SscTimes)),
        ssc_allocate((size_t)profile->function_count * sizeof(SscTimes)),
        ssc_array_new(&gpu_time, 0, NULL)};
}

static void finish(void *profiler) {
    ssc_os_stop_ticker();
    ssc_profile_report(profiler);
}

void ssc_profile_start(SscProfile *profile) {
    SscProfiler *profiler = ssc_slot(SSC_SLOT_PROFILER, sizeof *profiler, NULL);
    *profiler = (SscProfiler){profile, ssc_runtime(), new_phase(profile), new_phase(profile),
                              .last_sample_time = ssc_stopwatch()};
    if (!ssc_os_start_ticker(take_sample, profiler))
        ssc_fault(NULL, "cannot start the thread that --profile needs");
    profiler->runtime->slots[SSC_SLOT_PROFILER].close = finish;
    profiler->runtime->note_gpu_time = note_gpu_time;
}
