/* Rounding to half, float and double in each of IEEE 754's directions, without touching the host's rounding mode. */
#include "core/check/value/real.h"

enum { HALF_FRACTION_BITS = 10 };

static int fraction_bits(Scalar scalar) {
    return scalar == SCALAR_FLOAT ? FLT_MANT_DIG - 1 : scalar == SCALAR_DOUBLE ? DBL_MANT_DIG - 1 : HALF_FRACTION_BITS;
}

bool real_is_signalling(Scalar scalar, uint64_t bits) {
    return isnan(real_from_bits(scalar, bits)) && !((bits >> (fraction_bits(scalar) - 1)) & 1);
}

long double real_ulp(Scalar scalar, long double real) {
    long double magnitude = fabsl(real);
    if (magnitude < real_min_normal(scalar)) magnitude = real_min_normal(scalar);
    if (magnitude > real_max(scalar)) magnitude = real_max(scalar);
    return ldexp(1, ilogbl(magnitude) - fraction_bits(scalar));
}

static double step_half(double real, double towards) {
    if (isnan(real) || isnan(towards)) return NAN;
    if (real == towards) return towards;
    return real_round(SCALAR_HALF, real < towards ? ROUND_UP : ROUND_DOWN, nextafter(real, towards));
}

double real_step(Scalar scalar, double real, double towards) {
    if (scalar == SCALAR_HALF) return step_half(real, towards);
    return scalar == SCALAR_FLOAT ? nextafterf((float)real, (float)towards) : nextafter(real, towards);
}

double real_round_integral(Rounding rounding, double real) {
    switch (rounding) {
    case ROUND_NEAREST_EVEN: return rint(real);
    case ROUND_UP: return ceil(real);
    case ROUND_DOWN: return floor(real);
    default: return trunc(real);
    }
}

/* To the nearest double that is odd if it is inexact, so that rounding it again does no harm. */
static double round_to_odd(long double real) {
    double nearest = (double)real;
    if (nearest == real || !isfinite(nearest) || (real_to_bits(SCALAR_DOUBLE, nearest) & 1)) return nearest;
    return nextafter(nearest, real > nearest ? INFINITY : -INFINITY);
}

static double round_to_half(Rounding rounding, long double exact) {
    if (!isfinite(exact)) return (double)exact;
    long double far = 2 * real_max(SCALAR_HALF);
    double real = round_to_odd(fmaxl(-far, fminl(exact, far))), unit = (double)real_ulp(SCALAR_HALF, real);
    double rounded = real_round_integral(rounding, real / unit) * unit;
    if (fabs(rounded) <= real_max(SCALAR_HALF)) return rounded;
    bool overflows = rounding == ROUND_NEAREST_EVEN || rounding == (real > 0 ? ROUND_UP : ROUND_DOWN);
    return copysign(overflows ? INFINITY : real_max(SCALAR_HALF), real);
}

double real_round(Scalar scalar, Rounding rounding, long double real) {
    if (rounding == ROUND_DEFAULT) rounding = ROUND_NEAREST_EVEN;
    if (scalar == SCALAR_HALF) return round_to_half(rounding, real);
    if (rounding == ROUND_TO_ZERO) rounding = real > 0 ? ROUND_DOWN : ROUND_UP;
    double nearest = scalar == SCALAR_FLOAT ? (float)real : (double)real;
    if (rounding == ROUND_UP && nearest < real) return real_step(scalar, nearest, INFINITY);
    if (rounding == ROUND_DOWN && nearest > real) return real_step(scalar, nearest, -INFINITY);
    return nearest;
}

/* Knuth's two-sum finds what the addition lost; an inexact sum then goes to its odd neighbour, which is never a tie
 * between two floats. */
double real_sum_for_float(double a, double b) {
    double sum = a + b;
    if (!isfinite(sum)) return sum;
    double b_part = sum - a;
    double lost = (a - (sum - b_part)) + (b - b_part);
    if (lost == 0 || (real_to_bits(SCALAR_DOUBLE, sum) & 1)) return sum;
    return nextafter(sum, lost > 0 ? INFINITY : -INFINITY);
}
