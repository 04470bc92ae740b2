// A driver may round, flush tiny numbers to zero and regroup sums, so bounds only ever move
// outward.
#include "analyze/intervals.h"

#include <math.h>

static const double TINY = 1e-30, VAST = 1e30, ROUGH = 1e-3;

static bool is_whole(const Type *type) {
    return (type->kind == TYPE_VECTOR ? type->element : type)->kind == TYPE_INT;
}

static bool is_real(const Type *type) {
    if (type->kind == TYPE_VECTOR) return !is_whole(type);
    return type->kind == TYPE_FLOAT ||
           (type->kind == TYPE_STORED && type->element && type->element->kind == TYPE_FLOAT);
}

Interval interval_of_type(const Type *type) {
    if (type->kind == TYPE_NEVER) return no_number;
    if (type->kind == TYPE_BOOL) return (Interval){0, 1, false};
    return is_whole(type) ? (Interval){INT32_MIN, INT32_MAX, false} : any_number;
}

static double float_below(double x) {
    if (fabs(x) < TINY) return x < 0 ? -TINY : 0;
    if (fabs(x) > VAST) return x < 0 ? -INFINITY : VAST;
    float nearest = (float)x;
    return nearest <= x ? nearest : nextafterf(nearest, -INFINITY);
}

Interval interval_as(Interval interval, const Type *type) {
    if (interval_is_empty(interval)) return no_number;
    if (is_real(type))
        return (Interval){float_below(interval.low), -float_below(-interval.high),
                          interval.may_be_nan};
    interval.may_be_nan = false;
    Interval all = interval_of_type(type);
    return is_whole(type) && interval_holds(all, interval) ? interval : all;
}

static bool is_finite(Interval a) {
    return !a.may_be_nan && isfinite(a.low) && isfinite(a.high);
}

// For what a GPU only approximates. No error changes a sign.
static Interval loosened(Interval a) {
    double slack = ROUGH * fmax(fabs(a.low), fabs(a.high));
    return (Interval){a.low >= 0 ? fmax(a.low - slack, 0) : a.low - slack,
                      a.high <= 0 ? fmin(a.high + slack, 0) : a.high + slack, a.may_be_nan};
}

static Interval negated(Interval a) {
    return (Interval){-a.high, -a.low, a.may_be_nan};
}

static Interval absolute(Interval a) {
    return (Interval){fmax(fmax(a.low, -a.high), 0), fmax(-a.low, a.high), a.may_be_nan};
}

Interval interval_sum(Interval a, Interval b) {
    if (interval_is_empty(a) || interval_is_empty(b)) return no_number;
    return (Interval){a.low + b.low, a.high + b.high, !is_finite(a) || !is_finite(b)};
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static Interval product(Interval a, Interval b) {
    double corners[] = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high)};
    Interval result = no_number;
    for (int i = 0; i < COUNT_OF(corners); i++)
        result = interval_join(result, (Interval){corners[i], corners[i], false});
    result.may_be_nan = !is_finite(a) || !is_finite(b);
    return result;
}

static Interval quotient(Interval a, Interval b) {
    if (b.low <= 0 && b.high >= 0) return any_number;
    return loosened(product(a, (Interval){1 / b.high, 1 / b.low, b.may_be_nan}));
}

static Interval floor_quotient(Interval a, Interval b, bool is_exact) {
    if (!is_exact || b.low <= 0) return any_number;
    return (Interval){floor(fmin(a.low / b.low, a.low / b.high)),
                      floor(fmax(a.high / b.low, a.high / b.high)), false};
}

// Given `nan`, a driver may give either operand.
static Interval larger(Interval a, Interval b) {
    Interval result = {fmax(a.low, b.low), fmax(a.high, b.high), false};
    if (a.may_be_nan) result = interval_join(result, (Interval){b.low, b.high, true});
    if (b.may_be_nan) result = interval_join(result, (Interval){a.low, a.high, true});
    return result;
}

static Interval smaller(Interval a, Interval b) {
    return negated(larger(negated(a), negated(b)));
}

static Interval blend(Interval a, Interval b, Interval t) {
    if (t.low < 0 || t.high > 1) return any_number;
    Interval result = loosened(interval_join(a, b));
    result.may_be_nan = !is_finite(result) || t.may_be_nan;
    return result;
}

static Interval truncated(Interval a) {
    a = loosened(a);
    Interval result = {trunc(fmin(fmax(a.low, INT32_MIN), INT32_MAX)),
                       trunc(fmin(fmax(a.high, INT32_MIN), INT32_MAX)), false};
    return a.may_be_nan ? interval_join(result, (Interval){0, 0, false}) : result;
}

// A Float's can be far off where the quotient has more digits than a Float.
static Interval rest(Interval divisor, bool is_exact) {
    if (divisor.low < 0) return any_number;
    return (Interval){0, is_exact ? fmax(divisor.high - 1, 0) : INFINITY, true};
}

static Interval masked(Interval a, Interval b) {
    return (Interval){0, fmin(a.low < 0 ? INFINITY : a.high, b.low < 0 ? INFINITY : b.high), false};
}

static Interval power_of_two(Interval exponent) {
    if (exponent.low < 0 || exponent.high > 31) exponent = (Interval){0, 31, false};
    return (Interval){exp2(exponent.low), exp2(exponent.high), false};
}

static Interval by_operation(Operation operation, Interval a, Interval b, bool is_exact) {
    switch (operation) {
    case OPERATION_ADD: return interval_sum(a, b);
    case OPERATION_SUBTRACT: return interval_sum(a, negated(b));
    case OPERATION_MULTIPLY: return product(a, b);
    case OPERATION_DIVIDE: return quotient(a, b);
    case OPERATION_FLOOR_DIVIDE: return floor_quotient(a, b, is_exact);
    case OPERATION_SHIFT_LEFT: return product(a, power_of_two(b));
    default: return any_number;
    }
}

static Interval by_rule(RangeRule rule, const Interval *x, bool is_exact) {
    switch (rule) {
    case RANGE_MIN: return smaller(x[0], x[1]);
    case RANGE_MAX: return larger(x[0], x[1]);
    case RANGE_CLAMP: return smaller(larger(x[0], x[1]), x[2]);
    case RANGE_ABS: return absolute(x[0]);
    case RANGE_ROUND: return (Interval){floor(x[0].low), ceil(x[0].high), x[0].may_be_nan};
    case RANGE_INT: return truncated(x[0]);
    case RANGE_MIX: return blend(x[0], x[1], x[2]);
    case RANGE_POWER: return x[0].low < 0 ? any_number : (Interval){0, INFINITY, true};
    case RANGE_DOT: return product(x[0], x[1]);
    case RANGE_REMAINDER: return rest(x[1], is_exact);
    case RANGE_AND: return masked(x[0], x[1]);
    case RANGE_SHIFT_RIGHT: return floor_quotient(x[0], power_of_two(x[1]), true);
    default: return any_number;
    }
}

Interval interval_of_call(const Ir *call, const Interval *operands, bool is_square) {
    const Builtin *builtin = call->function->builtin;
    int count = call->operands.count;
    for (int i = 0; i < count; i++)
        if (interval_is_empty(operands[i])) return no_number;
    if (is_square && (builtin->operation == OPERATION_MULTIPLY || builtin->range_rule == RANGE_DOT))
        return product(absolute(operands[0]), absolute(operands[0]));
    if (!builtin->operation) return by_rule(builtin->range_rule, operands, is_whole(call->type));
    Interval first = count == 2 ? operands[0] : (Interval){0, 0, false};
    return by_operation(builtin->operation, first, operands[count - 1], is_whole(call->type));
}
