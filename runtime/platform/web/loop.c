// A page must return to the browser between frames. So the loop leaves main for good, and the page
// calls `frame`.
#include "platform/loop.h"
#include "os/web.h"

#include <stdio.h>

enum { GOES_ON = -1 };

static bool (*run_frame)(void);
static int (*finish_program)(void);

SSC_FROM_PAGE(start_frames) _Noreturn void ssc_page_start_frames(void);

int ssc_platform_loop(bool (*next_frame)(void), int (*finish)(void)) {
    run_frame = next_frame;
    finish_program = finish;
    ssc_page_start_frames();
}

// Gives the exit status after the last.
SSC_FOR_PAGE(frame) int ssc_web_frame(void) {
    int status = run_frame() ? GOES_ON : finish_program();
    fflush(stdout);
    return status;
}
