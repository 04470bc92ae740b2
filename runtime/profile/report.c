// The tables that a profiled program writes to standard error when it ends.
#include "profile/profile.h"

#include "os/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 15, MOST_SETUP_ROWS = 5 };
static const double LEAST_SHARE = 0.005;

typedef struct {
    double own;
    double more; // the seconds with calls, or on the GPU the number of batches
    const char *place, *text;
    SscSite shader; // if it is the library's
} Row;

typedef struct {
    Row *rows;
    int count;
    double total;
} Rows;

static Rows room_for(ptrdiff_t most) {
    return (Rows){.rows = calloc((size_t)most, sizeof(Row))};
}

static void add_row(Rows *rows, Row row) {
    if (rows->rows) rows->rows[rows->count++] = row;
    rows->total += row.own;
}

static int most_first(const void *first, const void *second) {
    const Row *a = first, *b = second;
    return (int)ssc_sign(a->own != b->own ? b->own - a->own : b->more - a->more);
}

typedef struct {
    double frames; // that the times are of
    int most_rows;
} Layout;

static void print_rows(Rows rows, const char *heading, bool are_counted, Layout layout) {
    if (rows.count) qsort(rows.rows, (size_t)rows.count, sizeof(Row), most_first);
    int shown = 0, width = 0;
    for (int i = 0; i < rows.count && shown < layout.most_rows; i++) {
        Row row = rows.rows[i];
        if (ssc_max(row.own, are_counted ? 0 : row.more) < LEAST_SHARE * rows.total) continue;
        rows.rows[shown++] = row;
        width = ssc_int_max(width, (int)strlen(row.place));
    }
    if (shown)
        ssc_os_print(stderr, "\n%10s %5s %11s  %s\n", "ms", "share",
                     are_counted ? "batches" : "with calls", heading);
    for (int i = 0; i < shown; i++) {
        Row row = rows.rows[i];
        ssc_os_print(stderr, "%10.3f %4.0f%% %11.*f  %-*s  %s%s%s\n",
                     1000 * row.own / layout.frames, 100 * row.own / rows.total,
                     are_counted ? 0 : 3, (are_counted ? 1 : 1000) * row.more / layout.frames,
                     width, row.place, row.shader ? row.shader : "", row.shader ? " for " : "",
                     row.text);
    }
    free(rows.rows);
}

static Rows host_lines(const SscProfile *profile, const SscPhase *phase) {
    static const char *const others[] = {
        [SSC_IN_COLLECTOR] = "(collecting garbage)",
        [SSC_OUTSIDE] = "(input, the last draws, and waiting for the GPU and the display)"};
    Rows rows = room_for(profile->line_count + SSC_NOT_LINES);
    for (int i = 0; i < profile->line_count + SSC_NOT_LINES; i++) {
        SscTimes times = phase->lines[i];
        bool is_line = i < profile->line_count;
        if (times.whole > 0)
            add_row(&rows, (Row){times.own, times.whole, is_line ? profile->lines[i].place : "",
                                 is_line ? profile->lines[i].text : others[i - profile->line_count],
                                 NULL});
    }
    return rows;
}

static Rows host_functions(const SscProfile *profile, const SscPhase *phase, double total) {
    Rows rows = room_for(profile->function_count);
    for (int i = 0; i < profile->function_count; i++)
        if (phase->functions[i].whole > 0)
            add_row(&rows, (Row){phase->functions[i].own, phase->functions[i].whole,
                                 profile->functions[i].place, profile->functions[i].name, NULL});
    rows.total = total;
    return rows;
}

// A site is a line's place and a column.
static const SscSourceLine *line_at(const SscProfile *profile, SscSite site) {
    for (int i = 1; i < profile->line_count; i++) {
        size_t length = strlen(profile->lines[i].place);
        if (strncmp(site, profile->lines[i].place, length) == 0 && site[length] == ':')
            return &profile->lines[i];
    }
    return NULL;
}

static Row gpu_row(const SscProfile *profile, SscGpuTime time) {
    if (!time.site) return (Row){time.seconds, 0, "", "(clears, copies and uploads)", NULL};
    const SscSourceLine *line = line_at(profile, time.site);
    return (Row){time.seconds, (double)time.count, line ? line->place : time.site,
                 line ? line->text : "",
                 time.shader && !line_at(profile, time.shader) ? time.shader : NULL};
}

static void report_host(const SscProfile *profile, const SscPhase *phase, const char *title,
                        Layout layout) {
    Rows lines = host_lines(profile, phase);
    ssc_os_print(stderr, "\n%s, on the host: %.3f ms\n", title, 1000 * lines.total / layout.frames);
    print_rows(host_functions(profile, phase, lines.total), "function", false, layout);
    print_rows(lines, "line", false, layout);
}

static void report_gpu(const SscProfile *profile, const SscPhase *phase, const char *title,
                       Layout layout) {
    if (!phase->on_gpu->count) return;
    Rows rows = room_for(phase->on_gpu->count);
    for (ptrdiff_t i = 0; i < phase->on_gpu->count; i++)
        add_row(&rows, gpu_row(profile, SSC_ITEMS(SscGpuTime, phase->on_gpu)[i]));
    ssc_os_print(stderr, "\n%s, on the GPU: %.3f ms\n", title, 1000 * rows.total / layout.frames);
    print_rows(rows, "draw or pass", true, layout);
}

void ssc_profile_report(const SscProfiler *profiler) {
    const SscProfile *profile = profiler->profile;
    long frames = profiler->runtime->stats.frames, timed = 0;
    for (long frame = 1; frame < frames; frame++)
        timed += ssc_is_timed_on_gpu(frame);
    if (frames < 2) {
        const char *title = frames ? "Setup and the first frame" : "The program";
        report_host(profile, &profiler->setup, title, (Layout){1, MOST_ROWS});
        report_gpu(profile, &profiler->setup, title, (Layout){1, MOST_ROWS});
        return;
    }
    report_host(profile, &profiler->setup, "Setup and the first frame",
                (Layout){1, MOST_SETUP_ROWS});
    report_host(profile, &profiler->frames, "A later frame",
                (Layout){(double)(frames - 1 - timed), MOST_ROWS});
    if (timed)
        report_gpu(profile, &profiler->frames, "A later frame", (Layout){(double)timed, MOST_ROWS});
}
