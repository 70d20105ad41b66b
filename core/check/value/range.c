/* Ranges and lanes. A tracked lane's `low` and `high` bound its value before rounding as well as after, so what a
 * variable may hold is the numbers of the format between them, or just `bits` if the lane is not open. */
#include "core/check/value/range.h"

#include "core/check/value/error.h"

/* The options of the OpenCL 1.2 API, 5.6.4.2 and 5.6.4.3, with all that each implies. */
FloatMode float_mode_of(const Case *c, bool embedded) {
    bool relaxed = case_has_option(c, "-cl-fast-relaxed-math");
    bool unsafe = relaxed || case_has_option(c, "-cl-unsafe-math-optimizations");
    bool mad = unsafe || case_has_option(c, "-cl-mad-enable");
    return (FloatMode){
        .may_contract = mad || !c->program || !c->program->contraction_off,
        .mad_enable = mad,
        .no_signed_zeros = unsafe || case_has_option(c, "-cl-no-signed-zeros"),
        .finite_only = relaxed || case_has_option(c, "-cl-finite-math-only"),
        .unsafe_math = unsafe,
        .exact_divide_sqrt = !unsafe && case_has_option(c, "-cl-fp32-correctly-rounded-divide-sqrt"),
        .flush_doubles = unsafe || case_has_option(c, "-cl-denorms-are-zero"),
        .embedded = embedded,
    };
}

static bool ends_are_in_format(Scalar scalar, Range range) {
    if (scalar == SCALAR_FLOAT) return (float)range.low == range.low && (float)range.high == range.high;
    return scalar == SCALAR_DOUBLE;
}

Range range_round(Scalar scalar, Rounding rounding, Range range) {
    if (ends_are_in_format(scalar, range)) return range;
    if (scalar == SCALAR_FLOAT && rounding == ROUND_NEAREST_EVEN)
        return (Range){(float)range.low, (float)range.high, range.nan};
    return (Range){real_round(scalar, rounding, range.low), real_round(scalar, rounding, range.high), range.nan};
}

Range range_as_computed(Scalar scalar, Range exact) {
    if (scalar != SCALAR_HALF || !range_has_number(exact)) return exact;
    return (Range){real_round(SCALAR_FLOAT, ROUND_DOWN, exact.low), real_round(SCALAR_FLOAT, ROUND_UP, exact.high),
                   exact.nan};
}

/* A result may overflow within its error (7.4). */
static Range range_between(Scalar scalar, long double low, long double high) {
    Range range = {real_round(SCALAR_DOUBLE, ROUND_UP, low), real_round(SCALAR_DOUBLE, ROUND_DOWN, high), false};
    if (real_round(scalar, ROUND_NEAREST_EVEN, low) == -INFINITY) range.low = -INFINITY;
    if (real_round(scalar, ROUND_NEAREST_EVEN, high) == INFINITY) range.high = INFINITY;
    return range_has_zero(range) ? range_join(range, RANGE_ZEROS) : range;
}

Range range_within(Scalar scalar, long double low, long double high, long double error) {
    if (!isfinite(error)) return RANGE_ANY;
    Range nearest = {real_round(scalar, ROUND_NEAREST_EVEN, low), real_round(scalar, ROUND_NEAREST_EVEN, high), false};
    return range_join(nearest, range_between(scalar, low - error, high + error));
}

Range range_within_ulps(Scalar scalar, long double low, long double high, double ulps) {
    if (isinf(ulps)) return RANGE_ANY;
    /* The reference has an error of its own: a few thousandths of a double's ulp, and an eighth for rootn. */
    ulps += fmin(ulps, 16) / 64;
    /* Just past a power of two the ulp doubles, so a value a little inside the range may err further than its end. */
    long double reach = low == high ? 1 : scalar == SCALAR_HALF ? 1 + 0x1p-6L : 1 + 0x1p-8L;
    return range_between(scalar, low - ulps * real_ulp(scalar, low * reach),
                         high + ulps * real_ulp(scalar, high * reach));
}

bool range_may_flush(FloatMode mode, Scalar scalar, Range range) {
    if (range.low == 0 && range.high == 0) return false;
    if (scalar == SCALAR_FLOAT) return range.low < FLT_MIN && range.high > -FLT_MIN;
    if (scalar == SCALAR_HALF)
        return (mode.embedded || !mode.keeps_halves) && range_has_number(range) &&
               range_least(range) < real_min_normal(scalar);
    /* Doubles come already rounded, and DBL_MIN may have been a denormal before that. */
    return scalar == SCALAR_DOUBLE && mode.flush_doubles && range.low <= DBL_MIN && range.high >= -DBL_MIN;
}

/* 7.5.3: operands and results may be flushed, to a zero of either sign. */
Range range_flush(FloatMode mode, Scalar scalar, Range range) {
    bool either_zero = range_may_flush(mode, scalar, range) || (mode.no_signed_zeros && range_has_zero(range));
    return either_zero ? range_join(range, RANGE_ZEROS) : range;
}

static Range range_inward(Scalar scalar, Range range) {
    if (ends_are_in_format(scalar, range)) return range;
    return (Range){real_round(scalar, ROUND_UP, range.low), real_round(scalar, ROUND_DOWN, range.high), range.nan};
}

static Range range_tracked(const Lane *lane) {
    return (Range){lane->low, lane->high, lane->may_be_nan};
}

Range range_stored(Scalar scalar, const Lane *lane) {
    return lane->open ? range_inward(scalar, range_tracked(lane)) : range_point(real_from_bits(scalar, lane->bits));
}

/* With unsafe math, two operations in a row may be regrouped at will, and no bound holds for that. It may also
 * take all operands and results to be valid numbers. */
bool lane_is_unbounded(FloatMode mode, Scalar scalar, const Lane *lane) {
    if (mode.unsafe_math && lane->tracked) return true;
    return (mode.finite_only || mode.unsafe_math) && !range_is_finite(range_stored(scalar, lane));
}

Range range_operand(FloatMode mode, Scalar scalar, const Lane *lane) {
    if (lane_is_unbounded(mode, scalar, lane)) return RANGE_ANY;
    bool unrounded = scalar == SCALAR_HALF && lane->tracked;
    return range_flush(mode, scalar, unrounded ? range_tracked(lane) : range_stored(scalar, lane));
}

Range range_addend(FloatMode mode, Scalar scalar, const Lane *lane) {
    Range range = range_operand(mode, scalar, lane);
    return lane->tracked && mode.may_contract ? range_join(range, range_tracked(lane)) : range;
}

static bool require_finite(FloatMode mode, Range range, ValueError *error) {
    bool has_finite = range.low < INFINITY && range.high > -INFINITY;
    if (!mode.finite_only || has_finite) return true;
    return value_undefined(error, "finite-math", "%s arises although the build options promise finite values",
                           range_has_number(range) ? "an infinity" : "a NaN");
}

bool lane_require_finite(FloatMode mode, Scalar scalar, const Lane *lane, ValueError *error) {
    return !mode.finite_only || require_finite(mode, range_stored(scalar, lane), error);
}

static double value_inside(Scalar scalar, Range range, double usual) {
    usual = real_from_bits(scalar, real_to_bits(scalar, usual));
    if (!range_has_number(range) || (isnan(usual) && range.nan)) return NAN;
    if (range_has(range, usual)) return usual;
    return usual > range.high ? range.high : range.low;
}

bool lane_settle(FloatMode mode, Scalar scalar, Range range, double usual, Lane *out, ValueError *error) {
    range = range_flush(mode, scalar, range);
    if (mode.embedded && range_has(range, -0.0)) range = range_with(range, 0.0); /* a zero may always be positive */
    Range stored = range_inward(scalar, range);
    if (!require_finite(mode, stored, error)) return false;
    if ((mode.finite_only || mode.unsafe_math) && !range_is_finite(stored)) range = stored = RANGE_ANY;
    bool open = !range_is_point(stored);
    if (!open) range = stored;
    *out = (Lane){.bits = real_to_bits(scalar, open ? value_inside(scalar, stored, usual) : stored.low),
                  .tracked = open || mode.unsafe_math,
                  .open = open,
                  .may_be_nan = range.nan,
                  .low = range.low,
                  .high = range.high};
    return true;
}

void lane_add_unrounded(FloatMode mode, Scalar scalar, Lane *lane, Range unrounded) {
    if (!mode.may_contract && scalar != SCALAR_HALF) return;
    Range all = range_join(lane->tracked ? range_tracked(lane) : range_stored(scalar, lane), unrounded);
    if (!range_has_number(all) || all.low == all.high) return;
    lane->tracked = true;
    lane->low = all.low;
    lane->high = all.high;
}

void lane_inherit_unrounded(FloatMode mode, Scalar scalar, Lane *result, const Lane *operand) {
    if (!operand->tracked) return;
    if (fabs(real_from_bits(scalar, result->bits)) != fabs(real_from_bits(scalar, operand->bits))) return;
    Range before = range_stored(scalar, operand), after = range_stored(scalar, result);
    if (after.low == before.low && after.high == before.high)
        lane_add_unrounded(mode, scalar, result, range_tracked(operand));
    else if (after.low == -before.high && after.high == -before.low)
        lane_add_unrounded(mode, scalar, result, range_negate(range_tracked(operand)));
}

unsigned range_orders(Range a, Range b) {
    unsigned orders = a.nan || b.nan ? ORDER_NONE : 0;
    if (!range_has_number(a) || !range_has_number(b)) return orders;
    if (a.low < b.high) orders |= ORDER_LESS;
    if (a.high > b.low) orders |= ORDER_GREATER;
    if (a.low <= b.high && b.low <= a.high) orders |= ORDER_EQUAL;
    return orders;
}

bool lane_allowed(FloatMode mode, Scalar scalar, const Lane *a, OpenValue *out) {
    if (!scalar_is_floating(scalar)) {
        *out = (OpenValue){.scalar = scalar, .low = a->low, .high = a->high};
        return a->open;
    }
    Range range = range_stored(scalar, a);
    if (mode.no_signed_zeros && range_has_zero(range)) range = range_join(range, RANGE_ZEROS);
    if (mode.finite_only && !range_is_finite(range)) range = RANGE_ANY;
    if (range_is_point(range)) return false;
    out->scalar = scalar;
    out->low = range.low;
    out->high = range.high;
    out->may_be_nan = range.nan;
    return true;
}

bool open_value_allows(const OpenValue *value, uint64_t bits) {
    return range_has((Range){value->low, value->high, value->may_be_nan},
                     value_number(value->scalar, scalar_load(value->scalar, &bits)));
}

bool open_value_is_unbounded(const OpenValue *value) {
    Scalar scalar = value->scalar;
    if (scalar_is_floating(scalar)) return value->low == -INFINITY && value->high == INFINITY;
    return value->low <= value_number(scalar, scalar_min(scalar)) &&
           value->high >= value_number(scalar, scalar_max(scalar));
}
