/* The math functions (OpenCL C 1.2, 6.12.2) and the common functions (6.12.4), with the error limits of 7.4 and the
 * edge cases of 7.5. The references are the host's long double functions, which follow C99's annex F. */
#include "core/check/value/function.h"

#include <limits.h>

static long double of_acospi(long double x) {
    return acosl(x) / M_PIl;
}

static long double of_asinpi(long double x) {
    return asinl(x) / M_PIl;
}

static long double of_atanpi(long double x) {
    return atanl(x) / M_PIl;
}

static long double of_atan2pi(long double y, long double x) {
    return atan2l(y, x) / M_PIl;
}

/* The argument is reduced exactly, before pi comes in. */
static long double of_sinpi(long double x) {
    long double turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L) turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(M_PIl * turn);
}

static long double of_cospi(long double x) {
    return sinl(M_PIl * (0.5L - fabsl(remainderl(x, 2))));
}

static long double of_tanpi(long double x) {
    return of_sinpi(x) / of_cospi(x);
}

static long double of_recip(long double x) {
    return 1 / x;
}

static long double of_rsqrt(long double x) {
    return 1 / sqrtl(x);
}

/* lgammal() would write a global. */
static long double of_lgamma(long double x) {
    int sign;
    return lgammal_r(x, &sign);
}

static long double of_powr(long double x, long double y) {
    bool indeterminate = (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
    return x < 0 || isnan(x) || isnan(y) || indeterminate ? NAN : powl(fabsl(x), y);
}

static long double of_rootn(long double x, long double n) {
    bool odd = fmodl(n, 2) != 0;
    if (n == 0 || (x < 0 && !odd)) return NAN;
    long double root = powl(fabsl(x), 1 / n);
    return odd ? copysignl(root, x) : root;
}

static long double of_ldexp(long double x, long double k) {
    return ldexpl(x, (int)fmaxl(-4000, fminl(k, 4000))); /* past any double, well within long double */
}

static long double of_maxmag(long double x, long double y) {
    return fabsl(x) > fabsl(y) ? x : fabsl(y) > fabsl(x) ? y : fmaxl(x, y);
}

static long double of_minmag(long double x, long double y) {
    return fabsl(x) < fabsl(y) ? x : fabsl(y) < fabsl(x) ? y : fminl(x, y);
}

static long double of_modf(long double x) {
    return copysignl(isinf(x) ? 0 : x - truncl(x), x);
}

static long double of_frexp(long double x) {
    int exponent;
    return frexpl(x, &exponent);
}

static long double of_degrees(long double x) {
    return x * (180 / M_PIl);
}

static long double of_radians(long double x) {
    return x * (M_PIl / 180);
}

static long double of_sign(long double x) {
    return isnan(x) ? 0 : x == 0 ? x : copysignl(1, x);
}

static long double of_step(long double edge, long double x) {
    return x < edge ? 0 : 1;
}

/* The correctly rounded functions work in double: a long double rounded to double would be rounded twice, whereas
 * for floats the second rounding is known to do no harm. */
static long double of_divide(Scalar scalar, const double x[]) {
    (void)scalar;
    return x[0] / x[1];
}

static long double of_sqrt(Scalar scalar, const double x[]) {
    (void)scalar;
    return sqrt(x[0]);
}

static long double of_fdim(Scalar scalar, const double x[]) {
    (void)scalar;
    return fdim(x[0], x[1]);
}

static long double of_fma(Scalar scalar, const double x[]) {
    return scalar == SCALAR_DOUBLE ? fma(x[0], x[1], x[2]) : real_sum_for_float(x[0] * x[1], x[2]);
}

static long double of_fract(Scalar scalar, const double x[]) {
    if (isnan(x[0])) return NAN;
    if (x[0] == 0 || isinf(x[0])) return copysign(0, x[0]);
    return fmin(x[0] - floor(x[0]), real_step(scalar, 1, 0));
}

static long double of_nextafter(Scalar scalar, const double x[]) {
    return real_step(scalar, x[0], x[1]);
}

static long double of_clamp(Scalar scalar, const double x[]) {
    (void)scalar;
    return fmin(fmax(x[0], x[1]), x[2]);
}

static long double of_mix(Scalar scalar, const double x[]) {
    (void)scalar;
    return x[0] + ((long double)x[1] - x[0]) * x[2];
}

static long double of_smoothstep(Scalar scalar, const double x[]) {
    (void)scalar;
    long double t = fminl(fmaxl(((long double)x[2] - x[0]) / ((long double)x[1] - x[0]), 0), 1);
    return t * t * (3 - 2 * t);
}

/* FP_ILOGB0 and FP_ILOGBNAN may each have two values. */
static long double of_ilogb(Scalar scalar, const double x[]) {
    (void)scalar;
    if (x[0] == 0 || isnan(x[0])) return NAN;
    return isinf(x[0]) ? INT_MAX : ilogb(x[0]);
}

static long double of_frexp_exponent(Scalar scalar, const double x[]) {
    return x[0] == 0 || !isfinite(x[0]) ? 0 : of_ilogb(scalar, x) + 1;
}

/* 7.5.1 asks for 0 at the poles, but no driver that we know gives it, so reporting that would help nobody. */
static long double of_gamma_sign(Scalar scalar, const double x[]) {
    (void)scalar;
    if (x[0] > 0) return 1;
    if (isnan(x[0]) || x[0] == floor(x[0])) return NAN;
    return fmod(floor(x[0]), 2) == 0 ? 1 : -1;
}

/* Seven bits are asked for; as in C99, devices give more if they have them. */
static long double of_remquo_quotient(Scalar scalar, const double x[]) {
    (void)scalar;
    long double rest = remainderl(x[0], x[1]);
    if (isnan(rest) || isinf(x[1])) return 0;
    long double quotient = rintl((x[0] - rest) / x[1]);
    return fabsl(quotient) < 128 ? quotient : NAN;
}

/* A product of zero and infinity leaves gaps between the points where fma is evaluated. */
static long double fma_error(Scalar scalar, const Range x[]) {
    (void)scalar;
    bool points = range_is_point(x[0]) && range_is_point(x[1]);
    return !points && range_product_may_be_nan(x[0], x[1]) ? INFINITY : 0;
}

/* 7.5.3: a device without denormals may step from zero to the least normal number. */
static long double nextafter_error(Scalar scalar, const Range x[]) {
    return scalar != SCALAR_DOUBLE && range_least(x[0]) < real_min_normal(scalar) ? real_min_normal(scalar) : 0;
}

/* The limit is 1e-3, but the formula that 6.12.4 gives errs by more on large values: three roundings. For other types,
 * here and in smoothstep, there is no limit. */
static long double mix_error(Scalar scalar, const Range x[]) {
    double greatest = fmax(range_greatest(x[0]), range_greatest(x[1]));
    if (scalar != SCALAR_FLOAT || x[0].nan || x[1].nan || greatest > FLT_MAX / 4) return INFINITY;
    return 1e-3L + 3 * FLT_EPSILON * greatest;
}

/* The limit is 1e-5, unless the differences in the formula overflow or may be flushed. */
static long double smoothstep_error(Scalar scalar, const Range x[]) {
    double greatest = fmax(fmax(range_greatest(x[0]), range_greatest(x[1])), range_greatest(x[2]));
    bool in_scale = greatest <= FLT_MAX / 4 && x[1].low - x[0].high > 0x1p-100;
    return scalar == SCALAR_FLOAT && in_scale ? 1e-5L : INFINITY;
}

static bool clamp_reversed(const double x[]) {
    return x[1] > x[2];
}

static bool either_not_finite(const double x[]) {
    return !isfinite(x[0]) || !isfinite(x[1]);
}

static bool mix_outside(const double x[]) {
    return !(x[2] >= 0 && x[2] <= 1);
}

static bool smoothstep_misused(const double x[]) {
    return !(x[0] < x[1]) || isnan(x[2]);
}

static bool angle_too_large(const double x[]) {
    return fabs(x[0]) > 0x1p16;
}

static const Misuse clamp_bounds = {clamp_reversed, "clamp-bounds", "its bounds reversed"};
static const Misuse min_max = {either_not_finite, "math-domain",
                               "an infinite or NaN argument; fmin and fmax allow that"};
static const Misuse mix_weight = {mix_outside, "math-domain", "a weight outside [0, 1]"};
static const Misuse smoothstep_edges = {smoothstep_misused, "math-domain", "a NaN, or edges that do not rise"};
static const Misuse half_angle = {angle_too_large, "math-domain", "an angle outside [-65536, 65536]"};

const RealFunction real_division = {
    .typed = of_divide, .ulps = 2.5, .embedded_ulps = 3, .half = {1, 1}, .flags = ROUNDED_IN_IEEE};

#define RESULT_OF(name) (&math_functions[BUILTIN_##name].result)
#define HALF_ULPS 8192

const MathFunction math_functions[BUILTIN_COUNT] = {
    [BUILTIN_acos] = {.result = {.unary = acosl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_acosh] = {.result = {.unary = acoshl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_acospi] = {.result = {.unary = of_acospi, .ulps = 5, .half = {2, 3}, .flags = LOOSE_AT_ZERO}},
    [BUILTIN_asin] = {.result = {.unary = asinl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_asinh] = {.result = {.unary = asinhl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_asinpi] = {.result = {.unary = of_asinpi, .ulps = 5, .half = {2, 3}}},
    [BUILTIN_atan] = {.result = {.unary = atanl, .ulps = 5, .half = {2, 3}}},
    [BUILTIN_atan2] = {.result = {.binary = atan2l, .ulps = 6, .half = {2, 3}}},
    [BUILTIN_atan2pi] = {.result = {.binary = of_atan2pi, .ulps = 6, .half = {2, 3}}},
    [BUILTIN_atanh] = {.result = {.unary = atanhl, .ulps = 5, .half = {2, 3}}},
    [BUILTIN_atanpi] = {.result = {.unary = of_atanpi, .ulps = 5, .half = {2, 3}}},
    [BUILTIN_cbrt] = {.result = {.unary = cbrtl, .ulps = 2, .embedded_ulps = 4, .half = {2, 2}}},
    [BUILTIN_ceil] = {.result = {.unary = ceill}},
    [BUILTIN_copysign] = {.result = {.binary = copysignl, .flags = TAKES_SIGN}},
    [BUILTIN_cos] = {.result = {.unary = cosl, .ulps = 4, .half = {2, 2}, .shape = SHAPE_WAVE}},
    [BUILTIN_cosh] = {.result = {.unary = coshl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_cospi] =
        {.result = {.unary = of_cospi, .ulps = 4, .half = {2, 2}, .shape = SHAPE_WAVE, .flags = EITHER_ZERO}},
    [BUILTIN_erf] = {.result = {.unary = erfl, .ulps = 16, .half = {4, 4}}},
    [BUILTIN_erfc] = {.result = {.unary = erfcl, .ulps = 16, .half = {4, 4}, .flags = NEVER_ZERO | LOOSE_AT_ZERO}},
    [BUILTIN_exp] = {.result = {.unary = expl, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}, .flags = NEVER_ZERO}},
    [BUILTIN_exp2] = {.result = {.unary = exp2l, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}, .flags = NEVER_ZERO}},
    [BUILTIN_exp10] = {.result = {.unary = exp10l,
                                  .ulps = 3,
                                  .embedded_ulps = 4,
                                  .half = {2, 3},
                                  .flags = NEVER_ZERO | LOOSE_AT_ZERO}},
    [BUILTIN_expm1] = {.result = {.unary = expm1l, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}}},
    [BUILTIN_fabs] = {.result = {.unary = fabsl}},
    [BUILTIN_fdim] = {.result = {.typed = of_fdim}},
    [BUILTIN_floor] = {.result = {.unary = floorl}},
    [BUILTIN_fma] = {.result = {.typed = of_fma, .absolute_error = fma_error}},
    [BUILTIN_fmax] = {.result = {.binary = fmaxl, .flags = MAY_PASS_ON}},
    [BUILTIN_fmin] = {.result = {.binary = fminl, .flags = MAY_PASS_ON}},
    [BUILTIN_fmod] = {.result = {.binary = fmodl, .shape = SHAPE_JUMPY, .flags = MAY_PASS_ON}},
    [BUILTIN_fract] = {.result = {.typed = of_fract, .shape = SHAPE_SAWTOOTH, .flags = MAY_PASS_ON | EITHER_ZERO},
                       .stored = RESULT_OF(floor)},
    [BUILTIN_frexp] = {.result = {.unary = of_frexp, .shape = SHAPE_JUMPY},
                       .integer = {.typed = of_frexp_exponent, .shape = SHAPE_JUMPY}},
    [BUILTIN_hypot] = {.result = {.binary = hypotl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_ilogb] = {.integer = {.typed = of_ilogb}},
    [BUILTIN_ldexp] = {.result = {.binary = of_ldexp}},
    [BUILTIN_lgamma] = {.result = {.unary = of_lgamma, .ulps = INFINITY, .shape = SHAPE_JUMPY}},
    [BUILTIN_lgamma_r] = {.result = {.unary = of_lgamma, .ulps = INFINITY, .shape = SHAPE_JUMPY},
                          .integer = {.typed = of_gamma_sign, .shape = SHAPE_GAMMA}},
    [BUILTIN_log] = {.result = {.unary = logl, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}}},
    [BUILTIN_log2] = {.result = {.unary = log2l, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}}},
    [BUILTIN_log10] = {.result = {.unary = log10l, .ulps = 3, .embedded_ulps = 4, .half = {2, 3}}},
    [BUILTIN_log1p] = {.result = {.unary = log1pl, .ulps = 2, .embedded_ulps = 4, .half = {2, 3}}},
    [BUILTIN_logb] = {.result = {.unary = logbl}},
    [BUILTIN_maxmag] = {.result = {.binary = of_maxmag, .shape = SHAPE_JUMPY, .flags = MAY_PASS_ON}},
    [BUILTIN_minmag] = {.result = {.binary = of_minmag, .shape = SHAPE_JUMPY, .flags = MAY_PASS_ON}},
    [BUILTIN_modf] = {.result = {.unary = of_modf, .shape = SHAPE_SAWTOOTH, .flags = MAY_PASS_ON},
                      .stored = RESULT_OF(trunc)},
    [BUILTIN_nextafter] = {.result = {.typed = of_nextafter, .shape = SHAPE_JUMPY, .absolute_error = nextafter_error}},
    [BUILTIN_pow] = {.result = {.binary = powl,
                                .ulps = 16,
                                .half = {4, 5},
                                .shape = SHAPE_POWER,
                                .flags = NEVER_ZERO | EXACT_AT_ONE}},
    [BUILTIN_pown] = {.result = {.binary = powl, .ulps = 16, .half = {4, 5}, .flags = NEVER_ZERO}},
    [BUILTIN_powr] = {.result = {.binary = of_powr, .ulps = 16, .half = {4, 5}, .flags = NEVER_ZERO | EXACT_AT_ONE}},
    [BUILTIN_remainder] = {.result = {.binary = remainderl, .shape = SHAPE_JUMPY, .flags = MAY_PASS_ON}},
    [BUILTIN_remquo] = {.result = {.binary = remainderl, .shape = SHAPE_JUMPY, .flags = MAY_PASS_ON},
                        .integer = {.typed = of_remquo_quotient, .shape = SHAPE_JUMPY}},
    [BUILTIN_rint] = {.result = {.unary = rintl}},
    [BUILTIN_rootn] = {.result = {.binary = of_rootn, .ulps = 16, .half = {4, 5}}},
    [BUILTIN_round] = {.result = {.unary = roundl}},
    [BUILTIN_rsqrt] = {.result = {.unary = of_rsqrt, .ulps = 2, .embedded_ulps = 4, .half = {1, 1}}},
    [BUILTIN_sin] = {.result = {.unary = sinl, .ulps = 4, .half = {2, 2}, .shape = SHAPE_WAVE}},
    [BUILTIN_sincos] = {.result = {.unary = sinl, .ulps = 4, .half = {2, 2}, .shape = SHAPE_WAVE},
                        .stored = RESULT_OF(cos)},
    [BUILTIN_sinh] = {.result = {.unary = sinhl, .ulps = 4, .half = {2, 3}}},
    [BUILTIN_sinpi] =
        {.result = {.unary = of_sinpi, .ulps = 4, .half = {2, 2}, .shape = SHAPE_WAVE, .flags = EITHER_ZERO}},
    [BUILTIN_sqrt] =
        {.result = {.typed = of_sqrt, .ulps = 3, .embedded_ulps = 4, .half = {1.5, 1.5}, .flags = ROUNDED_IN_IEEE}},
    [BUILTIN_tan] = {.result = {.unary = tanl, .ulps = 5, .half = {2.5, 3}, .shape = SHAPE_SAWTOOTH}},
    [BUILTIN_tanh] = {.result = {.unary = tanhl, .ulps = 5, .half = {2, 3}}},
    [BUILTIN_tanpi] =
        {.result = {.unary = of_tanpi, .ulps = 6, .half = {2, 3}, .shape = SHAPE_SAWTOOTH, .flags = EITHER_ZERO}},
    [BUILTIN_tgamma] =
        {.result = {.unary = tgammal, .ulps = 16, .half = {4, 4}, .shape = SHAPE_GAMMA, .flags = NEVER_ZERO}},
    [BUILTIN_trunc] = {.result = {.unary = truncl}},

    [BUILTIN_half_cos] = {.result = {.unary = cosl, .ulps = HALF_ULPS, .shape = SHAPE_WAVE, .misuse = &half_angle}},
    [BUILTIN_half_divide] = {.result = {.typed = of_divide, .ulps = HALF_ULPS}},
    [BUILTIN_half_exp] = {.result = {.unary = expl, .ulps = HALF_ULPS, .flags = NEVER_ZERO}},
    [BUILTIN_half_exp2] = {.result = {.unary = exp2l, .ulps = HALF_ULPS, .flags = NEVER_ZERO}},
    [BUILTIN_half_exp10] = {.result = {.unary = exp10l, .ulps = HALF_ULPS, .flags = NEVER_ZERO | LOOSE_AT_ZERO}},
    [BUILTIN_half_log] = {.result = {.unary = logl, .ulps = HALF_ULPS}},
    [BUILTIN_half_log2] = {.result = {.unary = log2l, .ulps = HALF_ULPS}},
    [BUILTIN_half_log10] = {.result = {.unary = log10l, .ulps = HALF_ULPS}},
    [BUILTIN_half_powr] = {.result = {.binary = of_powr, .ulps = HALF_ULPS, .flags = NEVER_ZERO | EXACT_AT_ONE}},
    [BUILTIN_half_recip] = {.result = {.unary = of_recip, .ulps = HALF_ULPS}},
    [BUILTIN_half_rsqrt] = {.result = {.unary = of_rsqrt, .ulps = HALF_ULPS}},
    [BUILTIN_half_sin] = {.result = {.unary = sinl, .ulps = HALF_ULPS, .shape = SHAPE_WAVE, .misuse = &half_angle}},
    [BUILTIN_half_sqrt] = {.result = {.typed = of_sqrt, .ulps = HALF_ULPS}},
    [BUILTIN_half_tan] = {.result = {.unary = tanl, .ulps = HALF_ULPS, .shape = SHAPE_SAWTOOTH, .misuse = &half_angle}},

    [BUILTIN_native_cos] = {.result = {.unary = cosl, .flags = NO_PROMISE}},
    [BUILTIN_native_divide] = {.result = {.typed = of_divide, .flags = NO_PROMISE}},
    [BUILTIN_native_exp] = {.result = {.unary = expl, .flags = NO_PROMISE}},
    [BUILTIN_native_exp2] = {.result = {.unary = exp2l, .flags = NO_PROMISE}},
    [BUILTIN_native_exp10] = {.result = {.unary = exp10l, .flags = NO_PROMISE}},
    [BUILTIN_native_log] = {.result = {.unary = logl, .flags = NO_PROMISE}},
    [BUILTIN_native_log2] = {.result = {.unary = log2l, .flags = NO_PROMISE}},
    [BUILTIN_native_log10] = {.result = {.unary = log10l, .flags = NO_PROMISE}},
    [BUILTIN_native_powr] = {.result = {.binary = of_powr, .flags = NO_PROMISE}},
    [BUILTIN_native_recip] = {.result = {.unary = of_recip, .flags = NO_PROMISE}},
    [BUILTIN_native_rsqrt] = {.result = {.unary = of_rsqrt, .flags = NO_PROMISE}},
    [BUILTIN_native_sin] = {.result = {.unary = sinl, .flags = NO_PROMISE}},
    [BUILTIN_native_sqrt] = {.result = {.typed = of_sqrt, .flags = NO_PROMISE}},
    [BUILTIN_native_tan] = {.result = {.unary = tanl, .flags = NO_PROMISE}},

    [BUILTIN_clamp] = {.result = {.typed = of_clamp, .flags = MAY_PASS_ON, .misuse = &clamp_bounds}},
    [BUILTIN_degrees] = {.result = {.unary = of_degrees, .ulps = 2}},
    [BUILTIN_max] = {.result = {.binary = fmaxl, .flags = MAY_PASS_ON, .misuse = &min_max}},
    [BUILTIN_min] = {.result = {.binary = fminl, .flags = MAY_PASS_ON, .misuse = &min_max}},
    [BUILTIN_mix] =
        {.result = {.typed = of_mix, .embedded_ulps = INFINITY, .absolute_error = mix_error, .misuse = &mix_weight}},
    [BUILTIN_radians] = {.result = {.unary = of_radians, .ulps = 2}},
    [BUILTIN_sign] = {.result = {.unary = of_sign}},
    [BUILTIN_smoothstep] = {.result = {.typed = of_smoothstep,
                                       .embedded_ulps = INFINITY,
                                       .absolute_error = smoothstep_error,
                                       .misuse = &smoothstep_edges}},
    [BUILTIN_step] = {.result = {.binary = of_step}},
};
