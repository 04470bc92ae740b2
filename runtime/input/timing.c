// Fixed steps.
//
// Fixed steps keep no accumulator. Step n falls due when game time passes n times the step, and a
// press belongs to the first step that falls due after it. So any number of fixed updates, at any
// rates, each see every press once.
#include "input/state.h"

#include <math.h>

static const double SHORTEST_STEP = 1e-6;

// In steps. Without it, rounding would give frames of exactly one step now none and now two.
static const double SLACK = 1e-4;

void ssc_timing_begin_frame(Timing *timing, long frame) {
    timing->previous = timing->now;
    timing->now += ssc->frame_time;
    timing->frame = frame + 1;
    timing->step = 0;
}

static double steps_until(double time, double step) {
    return floor(time / step + SLACK);
}

static void check_step(double step, SscSite site) {
    if (isnan(step) || step < SHORTEST_STEP)
        ssc_fault(site, "a fixed step must be at least %f seconds, but is %g", SHORTEST_STEP, step);
}

int32_t ssc_steps_due(double step, SscSite site) {
    check_step(step, site);
    Timing *timing = &ssc_input()->timing;
    timing->longest_step = fmax(timing->longest_step, step);
    return (int32_t)(steps_until(timing->now, step) - steps_until(timing->previous, step));
}

double ssc_step_fraction(double step, SscSite site) {
    check_step(step, site);
    double now = ssc_input()->timing.now;
    return fmax(now / step - steps_until(now, step), 0);
}

void ssc_enter_step(double step, int32_t index) {
    Timing *timing = &ssc_input()->timing;
    timing->step = step;
    timing->step_number = steps_until(timing->previous, step) + index;
}

void ssc_leave_steps(void) {
    ssc_input()->timing.step = 0;
}

Moment ssc_this_moment(void) {
    const Timing *timing = &ssc_input()->timing;
    return (Moment){timing->frame, timing->previous};
}

bool ssc_just_happened(Moment moment) {
    const Timing *timing = &ssc_input()->timing;
    if (moment.frame == 0) return false;
    if (timing->step == 0) return moment.frame == timing->frame;
    return steps_until(moment.time, timing->step) == timing->step_number;
}
