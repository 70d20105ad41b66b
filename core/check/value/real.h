/* The three floating formats, and rounding to them. A double holds any half, float or double exactly; a long double
 * holds any integer exactly, and reference values to eleven bits more than a double. */
#pragma once

#include "core/check/value.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "reference values need a long double that is wider than double");

/* scalar_to_real() and scalar_from_real(), inline for the checker's inner loop. */
static inline double real_from_bits(Scalar scalar, uint64_t bits) {
    if (scalar == SCALAR_FLOAT) {
        uint32_t word = (uint32_t)bits;
        float single;
        memcpy(&single, &word, sizeof single);
        return single;
    }
    if (scalar == SCALAR_HALF) return scalar_to_real(scalar, bits);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static inline uint64_t real_to_bits(Scalar scalar, double real) {
    if (scalar == SCALAR_FLOAT) {
        float single = (float)real;
        uint32_t word;
        memcpy(&word, &single, sizeof word);
        return word;
    }
    if (scalar == SCALAR_HALF) return scalar_from_real(scalar, real);
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static inline double real_min_normal(Scalar scalar) {
    return scalar == SCALAR_FLOAT ? FLT_MIN : scalar == SCALAR_DOUBLE ? DBL_MIN : 0x1p-14;
}

static inline double real_max(Scalar scalar) {
    return scalar == SCALAR_FLOAT ? FLT_MAX : scalar == SCALAR_DOUBLE ? DBL_MAX : 65504;
}

static inline bool real_is_denormal(Scalar scalar, double real) {
    return real != 0 && fabs(real) < real_min_normal(scalar);
}

bool real_is_signalling(Scalar scalar, uint64_t bits);
/* The distance between the format's numbers around `real`; at a power of two, the larger one (7.4). */
long double real_ulp(Scalar scalar, long double real);
/* The next number of the format in a direction. */
double real_step(Scalar scalar, double real, double towards);
/* ROUND_DEFAULT is to nearest. */
double real_round(Scalar scalar, Rounding rounding, long double real);
/* To a whole number. ROUND_DEFAULT is toward zero. */
double real_round_integral(Rounding rounding, double real);
/* a + b, rounded such that rounding it again, to float, gives the float nearest to the exact sum. */
double real_sum_for_float(double a, double b);
