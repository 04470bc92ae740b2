// What is known of a number without running: the bounds that it lies between.
#pragma once

#include <stdbool.h>

// Both bounds are included. It holds no number if `low` is above `high`.
typedef struct {
    double low, high;
    bool may_be_nan;
} Interval;

// What a shortcut asks of one argument.
typedef struct {
    Interval within;
    bool is_power_of_two; // one that is known, too
} Demand;

extern const Interval no_number, any_number;

bool interval_is_empty(Interval interval);
bool interval_holds(Interval outer, Interval inner);
Interval interval_join(Interval a, Interval b);
bool interval_meets(Interval interval, Demand demand);
