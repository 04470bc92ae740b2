// Timing frames, and reporting them with what the heap and the GPU hold.
#include "core/stats.h"

#include "core/print.h"
#include "os/clock.h"
#include "os/text.h"

#include <gc.h>
#include <stdio.h>
#include <stdlib.h>

double ssc_stopwatch(void) {
    return ssc_os_seconds();
}

void ssc_frame_finished(double milliseconds) {
    SscStats *stats = &ssc_runtime()->stats;
    stats->frames++;
    ssc_flush_output();
    if (!ssc_runtime()->options.stats) return;
    if (!stats->frame_times) stats->frame_times = ssc_array_new(&ssc_type_Float32, 0, NULL);
    ssc_push(stats->frame_times, &(float){(float)milliseconds}, sizeof(float), NULL);
}

static int compare_times(const void *a, const void *b) {
    return (int)ssc_signf(*(const float *)a - *(const float *)b);
}

static void report_batch_ends(const long *counts) {
    static const char *const names[SSC_ENDS] = {[SSC_END_UNLIKE] = "cheaper_apart",
                                                [SSC_END_LARGE] = "large_mesh",
                                                [SSC_END_WHOLE_ARRAY] = "whole_array",
                                                [SSC_END_SETTING] = "setting",
                                                [SSC_END_WRITE] = "write",
                                                [SSC_END_STEADY] = "steady_value",
                                                [SSC_END_FULL] = "full",
                                                [SSC_END_FLUSH] = "needed"};
    const char *separator = "";
    for (int why = 0; why < SSC_ENDS; why++) {
        if (!counts[why]) continue;
        ssc_os_print(stderr, "%s\"%s\": %ld", separator, names[why], counts[why]);
        separator = ", ";
    }
}

void ssc_stats_report(SscStats *stats) {
    double median = 0, longest = 0;
    if (stats->frame_times) {
        float *times = stats->frame_times->items;
        size_t count = (size_t)stats->frame_times->count;
        qsort(times, count, sizeof *times, compare_times);
        median = (times[(count - 1) / 2] + times[count / 2]) / 2;
        longest = times[count - 1];
    }
    ssc_os_print(
        stderr,
        "{\"frames\": %ld, \"frame_ms\": %.5f, \"frame_ms_max\": %.5f, \"heap_bytes\": %zu, "
        "\"collections\": %ld, \"collection_ms_max\": %.3f, \"gl_objects\": %ld, "
        "\"draws\": %ld, \"gl_draws\": %ld, \"bytes_uploaded\": %.0f, "
        "\"bytes_read_back\": %.0f, \"batch_ends\": {",
        stats->frames, median, longest, GC_get_heap_size(), stats->collections,
        stats->collection_ms_max, stats->gl_objects, stats->draws, stats->gl_draws,
        stats->bytes_uploaded, stats->bytes_read_back);
    report_batch_ends(stats->batch_ends);
    ssc_os_print(stderr, "}}\n");
}
