#include "ir/interval.h"

#include <math.h>

const Interval no_number = {INFINITY, -INFINITY, false}, any_number = {-INFINITY, INFINITY, true};

bool interval_is_empty(Interval interval) {
    return interval.low > interval.high;
}

bool interval_holds(Interval outer, Interval inner) {
    return outer.low <= inner.low && inner.high <= outer.high &&
           (outer.may_be_nan || !inner.may_be_nan);
}

Interval interval_join(Interval a, Interval b) {
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

bool interval_meets(Interval interval, Demand demand) {
    if (interval_is_empty(interval) || !interval_holds(demand.within, interval)) return false;
    int exponent;
    return !demand.is_power_of_two ||
           (interval.low == interval.high && frexp(interval.low, &exponent) == 0.5);
}
