/* Putting the values of several work-items together. */
#include "core/check/value/evaluate.h"

uint64_t integers_combine(Combiner combiner, Scalar scalar, uint64_t a, uint64_t b) {
    bool less = wide_from_bits(scalar, a) < wide_from_bits(scalar, b);
    switch (combiner) {
    case COMBINE_ADD: return scalar_wrap(scalar, a + b);
    case COMBINE_SUB: return scalar_wrap(scalar, a - b);
    case COMBINE_MUL: return scalar_wrap(scalar, a * b);
    case COMBINE_MIN: return less ? a : b;
    case COMBINE_MAX: return less ? b : a;
    case COMBINE_AND: return a & b;
    case COMBINE_OR: return a | b;
    case COMBINE_XOR: return a ^ b;
    case COMBINE_EXCHANGE:
    case COMBINE_COMPARE_EXCHANGE: return b;
    case COMBINE_LOAD:
    case COMBINE_NONE: break;
    }
    return a;
}

bool lane_identity(FloatMode mode, Combiner combiner, Scalar scalar, Lane *out, ValueError *error) {
    if (scalar_is_floating(scalar)) {
        double real = combiner == COMBINE_MIN   ? INFINITY
                      : combiner == COMBINE_MAX ? -INFINITY
                                                : combiner == COMBINE_MUL;
        /* -0 is the better identity of a sum, and "0" does not rule it out. */
        return lane_settle(mode, scalar, real == 0 ? RANGE_ZEROS : range_point(real), real, out, error);
    }
    *out = (Lane){.bits = combiner == COMBINE_MIN   ? scalar_max(scalar)
                          : combiner == COMBINE_MAX ? scalar_min(scalar)
                          : combiner == COMBINE_AND ? scalar_wrap(scalar, UINT64_MAX)
                                                    : combiner == COMBINE_MUL};
    return true;
}

/* The specification fixes no order, and does not say that a signed collective wraps. */
static bool may_overflow(Combiner combiner, Scalar scalar, const Lane *lanes, size_t count) {
    if (!scalar_is_signed(scalar) || (combiner != COMBINE_ADD && combiner != COMBINE_MUL)) return false;
    Wide most = (Wide)scalar_max(scalar), high = combiner == COMBINE_MUL, low = 0;
    for (size_t i = 0; i < count; i++) {
        Wide value = wide_from_bits(scalar, lanes[i].bits);
        if (combiner == COMBINE_ADD)
            *(value < 0 ? &low : &high) += value;
        else if (value != 0)
            high *= value < 0 ? -value : value;
        if (high > most || low < -most - 1) return true;
    }
    return false;
}

/* The weight of the lowest bit that is set in a finite number other than 0. */
static double lowest_bit(double real) {
    int exponent = 0;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(real), &exponent), DBL_MANT_DIG);
    return ldexp(1, exponent - DBL_MANT_DIG + __builtin_ctzll(digits));
}

typedef struct {
    long double low, high, magnitude;
    double grain; /* every term is a multiple of it; 0 if some term is not one number */
    bool unbounded, may_be_negative_zero;
} Sum;

static void add_term(Sum *sum, Range term) {
    sum->unbounded |= !range_is_finite(term) || !range_has_number(term);
    if (sum->unbounded) return;
    sum->low += term.low;
    sum->high += term.high;
    sum->magnitude += range_greatest(term);
    sum->may_be_negative_zero |= range_has(term, -0.0);
    if (term.low != term.high) sum->grain = 0;
    if (term.low != 0) sum->grain = fmin(sum->grain, lowest_bit(term.low));
}

/* A sum is exact in every order if all partial sums are numbers of the format. Otherwise each addition may be off by
 * an ulp of the greatest that one can be, or by a flushed denormal. */
static Range sum_range(Scalar scalar, const Sum *sum, size_t terms) {
    if (sum->unbounded || sum->magnitude > real_max(scalar) / 2) return RANGE_ANY;
    long double ulp = real_ulp(scalar, sum->magnitude);
    bool exact = sum->grain >= real_min_normal(scalar) && sum->grain >= ulp;
    Range range = range_within(scalar, sum->low, sum->high, exact ? 0 : terms * (ulp + real_min_normal(scalar)));
    if (exact) range = range_point((double)sum->low);
    return range_has_zero(range) && (sum->may_be_negative_zero || !exact) ? range_join(range, RANGE_ZEROS) : range;
}

typedef struct {
    long double value;
    long double greatest, least; /* of the magnitudes of the partial products, leaving zeros out */
    long double digits;          /* the product of the factors' significands, each as an odd integer */
    bool unbounded;
} Product;

static void add_factor(Product *product, Range factor) {
    product->unbounded |= !range_is_finite(factor) || !range_is_point(factor);
    if (product->unbounded) return;
    product->value *= factor.low;
    if (factor.low == 0) return;
    *(fabs(factor.low) > 1 ? &product->greatest : &product->least) *= fabs(factor.low);
    product->digits *= fabs(factor.low) / lowest_bit(factor.low);
}

/* A product is exact in every order if its digits fit the format. Otherwise each step may be off by half an ulp, which
 * is at most one of the result's. */
static Range product_range(Scalar scalar, const Product *product, size_t factors) {
    if (product->unbounded || product->greatest > real_max(scalar) / 2 ||
        product->least < 2 * real_min_normal(scalar) || factors * real_ulp(scalar, 1) > 0.5)
        return RANGE_ANY;
    if (product->value == 0 || product->digits < 2 / real_ulp(scalar, 1)) return range_point((double)product->value);
    return range_within(scalar, product->value, product->value, 2 * factors * real_ulp(scalar, product->value));
}

/* Nothing says which zero is the lesser, or what becomes of a NaN. */
static Range extreme(Combiner combiner, Range a, Range b) {
    if (a.nan || b.nan) return RANGE_ANY;
    Range range = combiner == COMBINE_MIN ? (Range){fmin(a.low, b.low), fmin(a.high, b.high), false}
                                          : (Range){fmax(a.low, b.low), fmax(a.high, b.high), false};
    bool either_sign = range_has(a, -0.0) || range_has(b, -0.0);
    return either_sign && range_has_zero(range) ? range_join(range, RANGE_ZEROS) : range;
}

static bool scan_floats(FloatMode mode, Combiner combiner, Scalar scalar, const Lane *lanes, size_t count, Lane *out,
                        ValueError *error) {
    Sum sum = {.grain = INFINITY};
    Product product = {1, 1, 1, 1, false};
    Range range = RANGE_EMPTY;
    double usual = 0;
    for (size_t i = 0; i < count; i++) {
        if (!lane_require_finite(mode, scalar, &lanes[i], error)) return false;
        double real = real_from_bits(scalar, lanes[i].bits);
        Range term = range_addend(mode, scalar, &lanes[i]);
        if (combiner == COMBINE_ADD) {
            add_term(&sum, term);
            range = sum_range(scalar, &sum, i + 1);
            usual += real;
        } else if (combiner == COMBINE_MUL) {
            add_factor(&product, term);
            range = product_range(scalar, &product, i + 1);
            usual = i == 0 ? real : usual * real;
        } else {
            range = extreme(combiner, i ? range : term, term);
            usual = i == 0 ? real : combiner == COMBINE_MIN ? fmin(usual, real) : fmax(usual, real);
        }
        if (!lane_settle(mode, scalar, range, usual, &out[i], error)) return false;
        /* Where one work-item is alone, a compiler may drop the call. */
        if (i == 0) lane_inherit_unrounded(mode, scalar, out, lanes);
    }
    return true;
}

bool lanes_scan(FloatMode mode, Combiner combiner, Scalar scalar, const Lane *lanes, size_t count, Lane *out,
                ValueError *error) {
    if (scalar_is_floating(scalar)) return scan_floats(mode, combiner, scalar, lanes, count, out, error);
    if (may_overflow(combiner, scalar, lanes, count))
        return value_not_comparable(error, "collective-overflow",
                                    "in some order, the %s of these %zu values overflows %s",
                                    combiner == COMBINE_ADD ? "sum" : "product", count, scalar_name(scalar));
    for (size_t i = 0; i < count; i++)
        out[i] = (Lane){.bits = i ? integers_combine(combiner, scalar, out[i - 1].bits, lanes[i].bits) : lanes[i].bits};
    return true;
}
