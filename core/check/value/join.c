/* Values that differ between the paths of a work-item. An open integer keeps its bounds where a float does. */
#include "core/check/value/evaluate.h"

double value_number(Scalar scalar, uint64_t bits) {
    return scalar_is_floating(scalar) ? real_from_bits(scalar, bits) : (double)wide_from_bits(scalar, bits);
}

static bool same_real(double a, double b) {
    return !real_before(a, b) && !real_before(b, a);
}

bool lane_equal(const Lane *a, const Lane *b) {
    if (a->bits != b->bits || a->tracked != b->tracked || a->open != b->open) return false;
    return !a->tracked || (a->identity == b->identity && a->may_be_nan == b->may_be_nan && same_real(a->low, b->low) &&
                           same_real(a->high, b->high));
}

static Range range_of(Scalar scalar, const Lane *lane) {
    return lane->tracked ? (Range){lane->low, lane->high, lane->may_be_nan}
                         : range_point(value_number(scalar, lane->bits));
}

bool lane_join(Scalar scalar, Lane *to, const Lane *other) {
    if (lane_equal(to, other)) return true;
    Range range = range_join(range_of(scalar, to), range_of(scalar, other));
    if (!scalar_is_floating(scalar) && range_greatest(range) >= 0x1p53) return false; /* a double would round it */
    *to = (Lane){.bits = to->bits,
                 .tracked = true,
                 .open = to->open || other->open || to->bits != other->bits,
                 .may_be_nan = range.nan,
                 .open_integer = !scalar_is_floating(scalar),
                 .low = range.low,
                 .high = range.high};
    return true;
}

bool lane_from_outcomes(Scalar scalar, Outcomes outcomes, Lane *out) {
    *out = (Lane){.bits = outcomes.usual};
    return outcomes.count && lane_join(scalar, out, &(Lane){.bits = outcomes.first}) &&
           lane_join(scalar, out, &(Lane){.bits = outcomes.first + outcomes.count - 1});
}

void lane_refuse_open_integer(const Lane *lane, const char *place, ValueError *error) {
    value_not_comparable(error, "open-value", "an inexact float leaves an integer in %s anywhere from %.0f to %.0f",
                         place, lane->low, lane->high);
    error->outcomes = (Outcomes){
        .usual = lane->bits, .first = (uint64_t)(int64_t)lane->low, .count = (uint64_t)(lane->high - lane->low) + 1};
}
