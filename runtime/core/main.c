// A program that is a process of its own: read the options, run, report, and give the status.
#include "core/heap.h"
#include "core/options.h"
#include "core/print.h"
#include "core/stats.h"
#include "os/process.h"

#include <stdio.h>

static bool step(void) {
    SscRuntime *runtime = ssc_runtime();
    runtime->outcome = ssc_protect(runtime->loop->next_frame);
    return runtime->outcome == SSC_FINISHED && !runtime->quitting;
}

static void report_missing_pictures(const SscRuntime *runtime) {
    const char *name = runtime->program->name;
    const char *reason = runtime->loop ? "it called `exit`" : "it reached no `render`";
    if (runtime->options.screenshot && !runtime->screenshot_saved)
        fprintf(stderr, "%s: warning: --screenshot saved nothing, since %s\n", name, reason);
    if (runtime->options.record && runtime->stats.frames == 0)
        fprintf(stderr, "%s: warning: --record saved nothing, since %s\n", name, reason);
}

// Gives the exit status.
static int finish(void) {
    SscRuntime *runtime = ssc_runtime();
    if (runtime->outcome == SSC_FAULTED || ssc_protect(ssc_flush_output) == SSC_FAULTED) {
        fflush(stdout);
        fprintf(stderr, "%s\n", runtime->fault);
        ssc_os_show_fault(runtime->fault);
        runtime->exit_status = 1;
    } else {
        report_missing_pictures(runtime);
    }
    if (runtime->options.stats) ssc_stats_report(&runtime->stats);
    int status = runtime->exit_status;
    ssc_runtime_close(runtime);
    return status;
}

int ssc_main(const SscProgram *program, int argc, char **argv) {
    SscOptions options;
    SscOptionsResult result = ssc_options_read(&options, program->name, argc, argv);
    if (result != SSC_OPTIONS_RUN) return result == SSC_OPTIONS_HELPED ? 0 : 2;
    if (options.notices) return fputs(ssc_notices, stdout) < 0;
    ssc_os_prepare_process(SSC_STACK_SIZE);
    ssc_heap_start();

    SscRuntime *runtime = ssc_runtime_open(program, &options);
    runtime->outcome = ssc_protect(program->setup);
    bool has_frames = runtime->outcome == SSC_FINISHED && runtime->loop;
    return has_frames ? runtime->loop->repeat(step, finish) : finish();
}
