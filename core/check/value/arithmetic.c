/* + - * on halves, floats and doubles. Each is correctly rounded (7.4), but a product may reach an addition unrounded
 * (FP_CONTRACT, 6.12.2), and compilers do that across statements and variables too. A half may reach any operation
 * unrounded. */
#include "core/check/value/evaluate.h"

static bool is_ordinary(Scalar scalar, double real) {
    return real == 0 || (fabs(real) > real_min_normal(scalar) && fabs(real) <= real_max(scalar));
}

/* The doubles on either side of a * b, or the product alone if it is exact, as that of two floats always is. */
static Range exact_product(Scalar scalar, double a, double b) {
    double product = a * b;
    Range range = range_point(product);
    if (scalar == SCALAR_FLOAT) return range;
    bool error_underflows = fabs(product) < 0x1p-960;
    long double error = error_underflows ? fmal(a, b, -product) : fma(a, b, -product);
    if (error < 0) range = range_with(range, nextafter(product, -INFINITY));
    if (error > 0) range = range_with(range, nextafter(product, INFINITY));
    return range;
}

/* The embedded profile allows a mad any value. */
static bool mad_is_unbounded(FloatMode mode, Scalar scalar) {
    return mode.embedded && mode.mad_enable && scalar != SCALAR_DOUBLE;
}

/* The short way for nearly all arithmetic: exact operands, and a result with nothing to track. */
static bool try_exact(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out) {
    if (a->tracked || b->tracked || mode.no_signed_zeros || mad_is_unbounded(mode, scalar)) return false;
    double x = real_from_bits(scalar, a->bits), y = real_from_bits(scalar, b->bits);
    double result = op == OP_ADD ? x + y : op == OP_SUB ? x - y : x * y;
    if (!is_ordinary(scalar, x) || !is_ordinary(scalar, y) || !is_ordinary(scalar, result)) return false;
    if (mode.embedded && result == 0 && signbit(result)) return false;
    if (scalar == SCALAR_HALF && real_round(scalar, ROUND_NEAREST_EVEN, result) != result) return false;
    if (op == OP_MUL &&
        !(scalar == SCALAR_FLOAT ? (float)result == result : range_is_point(exact_product(scalar, x, y))))
        return false;
    *out = (Lane){.bits = real_to_bits(scalar, result)};
    return true;
}

static double sum_of(Scalar scalar, double a, double b) {
    return scalar == SCALAR_DOUBLE ? a + b : real_sum_for_float(a, b);
}

static Range range_sum(Scalar scalar, Range a, Range b) {
    if (!range_has_number(a) || !range_has_number(b)) return RANGE_NAN;
    Range sum = range_with(range_point(sum_of(scalar, a.low, b.low)), sum_of(scalar, a.high, b.high));
    sum.nan = sum.nan || a.nan || b.nan || isnan(a.low + b.high) || isnan(a.high + b.low);
    return sum;
}

/* Adding zero to a product rounds it once, fused or not, unless it underflows to a zero of its own. */
static Range addend(FloatMode mode, Scalar scalar, const Lane *lane, const Lane *other) {
    if (other->tracked || real_from_bits(scalar, other->bits) != 0) return range_addend(mode, scalar, lane);
    Range rounded = range_operand(mode, scalar, lane);
    return range_has_zero(rounded) ? range_addend(mode, scalar, lane) : rounded;
}

static bool add(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error) {
    Range x = addend(mode, scalar, a, b), y = addend(mode, scalar, b, a);
    double usual_x = real_from_bits(scalar, a->bits), usual_y = real_from_bits(scalar, b->bits);
    Range sum = range_as_computed(scalar, range_sum(scalar, x, op == OP_SUB ? range_negate(y) : y));
    Range rounded = range_round(scalar, ROUND_NEAREST_EVEN, range_flush(mode, scalar, sum));
    if (!lane_settle(mode, scalar, rounded, op == OP_SUB ? usual_x - usual_y : usual_x + usual_y, out, error))
        return false;
    if (scalar == SCALAR_HALF) lane_add_unrounded(mode, scalar, out, sum);
    return true;
}

static bool multiply(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error) {
    Range x = range_operand(mode, scalar, a), y = range_operand(mode, scalar, b);
    double usual = real_from_bits(scalar, a->bits) * real_from_bits(scalar, b->bits);
    if (!range_has_number(x) || !range_has_number(y)) return lane_settle(mode, scalar, RANGE_NAN, usual, out, error);
    if (range_product_may_be_nan(x, y)) {
        bool only_that = x.low == x.high && y.low == y.high;
        return lane_settle(mode, scalar, only_that ? RANGE_NAN : RANGE_ANY, usual, out, error);
    }
    Range product = x.nan || y.nan ? RANGE_NAN : RANGE_EMPTY, unrounded = RANGE_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        double p = corner & 1 ? x.high : x.low, q = corner & 2 ? y.high : y.low;
        product = range_with(product, p * q);
        unrounded = range_join(unrounded, exact_product(scalar, p, q));
    }
    if (scalar == SCALAR_HALF) product = unrounded = range_as_computed(scalar, range_join(product, unrounded));
    Range rounded = range_round(scalar, ROUND_NEAREST_EVEN, range_flush(mode, scalar, product));
    if (!lane_settle(mode, scalar, rounded, usual, out, error)) return false;
    /* The API's 5.6.4.3 names a mad that truncates its product. */
    if (mode.mad_enable) unrounded = range_join(unrounded, range_round(scalar, ROUND_TO_ZERO, unrounded));
    if (mad_is_unbounded(mode, scalar)) unrounded = RANGE_ANY;
    lane_add_unrounded(mode, scalar, out, unrounded);
    return true;
}

bool float_arithmetic(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out,
                      ValueError *error) {
    if (op != OP_DIV && try_exact(mode, op, scalar, a, b, out)) return true;
    if (!lane_require_finite(mode, scalar, a, error) || !lane_require_finite(mode, scalar, b, error)) return false;
    Lane result;
    bool done = op == OP_DIV   ? float_divide(mode, scalar, a, b, &result, error)
                : op == OP_MUL ? multiply(mode, scalar, a, b, &result, error)
                               : add(mode, op, scalar, a, b, &result, error);
    if (!done) return false;
    lane_inherit_unrounded(mode, scalar, &result, a);
    lane_inherit_unrounded(mode, scalar, &result, b);
    *out = result;
    return true;
}
