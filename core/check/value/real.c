/* Rounding to half, float and double in each of IEEE 754's directions, without touching the host's rounding mode. */
#include "core/check/value/real.h"

enum { HALF_FRACTION_BITS = 10, HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_QUIET = 0x200 };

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

double real_step(Scalar scalar, double real, double towards) {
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

static double round_to_half(Rounding rounding, double real) {
    if (!isfinite(real)) return real;
    if (fabs(real) > 2 * real_max(SCALAR_HALF)) real = copysign(2 * real_max(SCALAR_HALF), real);
    double unit = (double)real_ulp(SCALAR_HALF, real);
    double steps = real / unit;
    double rounded = real_round_integral(rounding, steps) * unit;
    if (fabs(rounded) <= real_max(SCALAR_HALF)) return rounded;
    bool overflows = rounding == ROUND_NEAREST_EVEN || rounding == (real > 0 ? ROUND_UP : ROUND_DOWN);
    return copysign(overflows ? INFINITY : real_max(SCALAR_HALF), real);
}

double real_round(Scalar scalar, Rounding rounding, long double real) {
    if (rounding == ROUND_DEFAULT) rounding = ROUND_NEAREST_EVEN;
    if (scalar == SCALAR_HALF) return round_to_half(rounding, (double)real);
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

double half_to_real(uint64_t bits) {
    int exponent = (int)((bits & HALF_INFINITY) >> HALF_FRACTION_BITS);
    int fraction = (int)(bits & ((1U << HALF_FRACTION_BITS) - 1));
    double magnitude;
    if ((bits & HALF_INFINITY) == HALF_INFINITY)
        magnitude = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        magnitude = ldexp(fraction, -24);
    else
        magnitude = ldexp(fraction + (1 << HALF_FRACTION_BITS), exponent - 25);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

uint64_t half_from_real(double real) {
    uint64_t sign = signbit(real) ? HALF_SIGN : 0;
    double magnitude = fabs(round_to_half(ROUND_NEAREST_EVEN, real));
    if (isnan(magnitude)) return sign | HALF_INFINITY | HALF_QUIET;
    if (isinf(magnitude)) return sign | HALF_INFINITY;
    /* The leading bit of a normal number carries into the exponent field. */
    double unit = (double)real_ulp(SCALAR_HALF, magnitude);
    return sign | (((uint64_t)(ilogb(unit) + 24) << HALF_FRACTION_BITS) + (uint64_t)(magnitude / unit));
}
