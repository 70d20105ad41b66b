/* Sets of floating values, and the way between them and lanes. docs/floats.md explains the model. */
#pragma once

#include "core/check/value/real.h"

/* All numbers from `low` to `high`, where -0 comes before +0, and maybe any NaN. */
typedef struct {
    double low, high;
    bool nan;
} Range;

#define RANGE_EMPTY ((Range){INFINITY, -INFINITY, false})
#define RANGE_NAN ((Range){INFINITY, -INFINITY, true})
#define RANGE_ZEROS ((Range){-0.0, 0.0, false})
#define RANGE_ANY ((Range){-INFINITY, INFINITY, true})

static inline bool real_before(double a, double b) {
    return a < b || (a == b && signbit(a) && !signbit(b));
}

static inline Range range_point(double real) {
    return isnan(real) ? RANGE_NAN : (Range){real, real, false};
}

static inline Range range_join(Range a, Range b) {
    return (Range){real_before(b.low, a.low) ? b.low : a.low, real_before(a.high, b.high) ? b.high : a.high,
                   a.nan || b.nan};
}

static inline Range range_with(Range range, double real) {
    return range_join(range, range_point(real));
}

static inline Range range_negate(Range range) {
    return (Range){-range.high, -range.low, range.nan};
}

static inline bool range_has(Range range, double real) {
    return isnan(real) ? range.nan : !real_before(real, range.low) && !real_before(range.high, real);
}

static inline bool range_has_number(Range range) {
    return range.low <= range.high;
}

static inline bool range_has_zero(Range range) {
    return range.low <= 0 && range.high >= 0;
}

static inline bool range_has_infinity(Range range) {
    return range_has_number(range) && (isinf(range.low) || isinf(range.high));
}

/* By zero times infinity. */
static inline bool range_product_may_be_nan(Range a, Range b) {
    return (range_has_zero(a) && range_has_infinity(b)) || (range_has_infinity(a) && range_has_zero(b));
}

static inline bool range_is_finite(Range range) {
    return !range.nan && !range_has_infinity(range);
}

static inline bool range_is_point(Range range) {
    return !range.nan && range.low == range.high && !real_before(range.low, range.high);
}

static inline bool range_is_any(Range range) {
    return range.nan && range.low == -INFINITY && range.high == INFINITY;
}

/* The least and the greatest magnitude. */
static inline double range_least(Range range) {
    return range_has_zero(range) ? 0 : fmin(fabs(range.low), fabs(range.high));
}

static inline double range_greatest(Range range) {
    return fmax(fabs(range.low), fabs(range.high));
}

/* Both ends rounded. */
Range range_round(Scalar scalar, Rounding rounding, Range range);
/* What an operator may give before it is rounded. A device may compute halves as floats ("Relative Error as ULPs"). */
Range range_as_computed(Scalar scalar, Range exact);
/* All that lies within `ulps` of some exact result from `low` to `high` (7.4). */
Range range_within_ulps(Scalar scalar, long double low, long double high, double ulps);
/* All that lies within `error` of them. */
Range range_within(Scalar scalar, long double low, long double high, long double error);
/* Whether it has a denormal that a device may flush. */
bool range_may_flush(FloatMode mode, Scalar scalar, Range range);
/* With both zeros, if it has such a denormal, or a zero whose sign may be ignored. */
Range range_flush(FloatMode mode, Scalar scalar, Range range);

/* What a variable with this lane may hold. */
Range range_stored(Scalar scalar, const Lane *lane);
/* What an operation may take it for. A half may come unrounded. */
Range range_operand(FloatMode mode, Scalar scalar, const Lane *lane);
/* What an addition may take it for: a product may come unrounded. */
Range range_addend(FloatMode mode, Scalar scalar, const Lane *lane);

/* Whether the fast-math options leave nothing to say about an operation on this lane. */
bool lane_is_unbounded(FloatMode mode, Scalar scalar, const Lane *lane);
/* False, with an error, for an infinity or NaN that -cl-finite-math-only rules out. */
bool lane_require_finite(FloatMode mode, Scalar scalar, const Lane *lane, ValueError *error);
/* Makes the lane for an operation's result. The range's ends need not be numbers of the format, but every rounded
 * result must lie inside. `usual` is what an IEEE 754 device would give. */
bool lane_settle(FloatMode mode, Scalar scalar, Range range, double usual, Lane *out, ValueError *error);
/* Notes that a later addition, or any operation on a half, may see any of `unrounded` in the lane's place. */
void lane_add_unrounded(FloatMode mode, Scalar scalar, Lane *lane, Range unrounded);

/* How two values may stand to each other; a relation is a set of these. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_NONE = 8 };
unsigned range_orders(Range a, Range b);
