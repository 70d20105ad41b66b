/* The integer functions of OpenCL C 1.2, 6.12.3. Each computes its mathematical result in 128 bits; its row says
 * what becomes of a result that the type cannot hold. */
#include "core/check/value/evaluate.h"

typedef unsigned __int128 UnsignedWide;

static uint64_t unsigned_bits(Scalar scalar, Wide x) {
    return (uint64_t)x & (UINT64_MAX >> (64 - scalar_bits(scalar)));
}

static Wide magnitude(Wide x) {
    return x < 0 ? -x : x;
}

static Wide of_abs(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return magnitude(x[0]);
}

static Wide of_abs_diff(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return magnitude(x[0] - x[1]);
}

static Wide of_clz(Scalar scalar, const Wide x[]) {
    uint64_t bits = unsigned_bits(scalar, x[0]);
    return (int)scalar_bits(scalar) - (bits ? 64 - __builtin_clzll(bits) : 0);
}

static Wide of_ctz(Scalar scalar, const Wide x[]) {
    return x[0] ? __builtin_ctzll(unsigned_bits(scalar, x[0])) : (int)scalar_bits(scalar);
}

static Wide of_popcount(Scalar scalar, const Wide x[]) {
    return __builtin_popcountll(unsigned_bits(scalar, x[0]));
}

static Wide of_sum(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return x[0] + x[1];
}

static Wide of_difference(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return x[0] - x[1];
}

static Wide of_hadd(Scalar scalar, const Wide x[]) {
    return of_sum(scalar, x) >> 1;
}

static Wide of_rhadd(Scalar scalar, const Wide x[]) {
    return (of_sum(scalar, x) + 1) >> 1;
}

static Wide of_mul_hi(Scalar scalar, const Wide x[]) {
    if (scalar == SCALAR_ULONG) return (Wide)(((UnsignedWide)x[0] * (UnsignedWide)x[1]) >> 64);
    return (x[0] * x[1]) >> scalar_bits(scalar);
}

static Wide of_mad_hi(Scalar scalar, const Wide x[]) {
    return of_mul_hi(scalar, x) + x[2];
}

/* With two arguments, x[2] is 0. */
static Wide of_mad(Scalar scalar, const Wide x[]) {
    if (scalar == SCALAR_ULONG && of_mul_hi(scalar, x) != 0) return (Wide)1 << 64; /* saturates all the same */
    return x[0] * x[1] + x[2];
}

static Wide of_rotate(Scalar scalar, const Wide x[]) {
    unsigned width = scalar_bits(scalar), count = (unsigned)x[1] & (width - 1);
    uint64_t bits = unsigned_bits(scalar, x[0]);
    return count ? bits << count | bits >> (width - count) : bits;
}

static Wide of_upsample(Scalar scalar, const Wide x[]) {
    return x[0] * ((Wide)1 << scalar_bits(scalar)) + x[1];
}

static Wide of_min(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return x[1] < x[0] ? x[1] : x[0];
}

static Wide of_max(Scalar scalar, const Wide x[]) {
    (void)scalar;
    return x[0] < x[1] ? x[1] : x[0];
}

static Wide of_clamp(Scalar scalar, const Wide x[]) {
    return of_min(scalar, (const Wide[]){of_max(scalar, x), x[2]});
}

typedef struct {
    const char *kind, *why;
} Fault;

static bool fits(Scalar scalar, Wide value) {
    return !scalar_is_signed(scalar) || value == wide_from_bits(scalar, wide_saturate(scalar, value));
}

static const Fault overflow = {"signed-overflow", "overflows"};

static const Fault *check_clamp(Scalar scalar, const Wide x[]) {
    static const Fault reversed = {"clamp-bounds", "has its bounds reversed"};
    (void)scalar;
    return x[1] > x[2] ? &reversed : NULL;
}

/* Defined as mul_hi(a, b) + c, and libraries write it so: the addition may overflow like any other, unless it is
 * of types that are promoted first. */
static const Fault *check_mad_hi(Scalar scalar, const Wide x[]) {
    return scalar < SCALAR_INT || fits(scalar, of_mad_hi(scalar, x)) ? NULL : &overflow;
}

/* POCL optimises mul24 as if it could not overflow. */
static const Fault *check_mad24(Scalar scalar, const Wide x[]) {
    static const Fault too_wide = {"mul24-range", "has a factor of more than 24 bits"};
    Wide low = scalar_is_signed(scalar) ? -(1 << 23) : 0, high = low + (1 << 24) - 1;
    if (x[0] < low || x[0] > high || x[1] < low || x[1] > high) return &too_wide;
    return fits(scalar, x[0] * x[1]) && fits(scalar, of_mad(scalar, x)) ? NULL : &overflow;
}

typedef enum { RESULT_WRAPS, RESULT_SATURATES, RESULT_OTHER_TYPE /* which always holds it */ } ResultRule;

typedef struct {
    Wide (*compute)(Scalar scalar, const Wide x[]);
    ResultRule rule;
    const Fault *(*check)(Scalar scalar, const Wide x[]);
} IntegerFunction;

static const IntegerFunction functions[BUILTIN_COUNT] = {
    [BUILTIN_abs] = {.compute = of_abs, .rule = RESULT_OTHER_TYPE},
    [BUILTIN_abs_diff] = {.compute = of_abs_diff, .rule = RESULT_OTHER_TYPE},
    [BUILTIN_upsample] = {.compute = of_upsample, .rule = RESULT_OTHER_TYPE},
    [BUILTIN_add_sat] = {.compute = of_sum, .rule = RESULT_SATURATES},
    [BUILTIN_sub_sat] = {.compute = of_difference, .rule = RESULT_SATURATES},
    [BUILTIN_mad_sat] = {.compute = of_mad, .rule = RESULT_SATURATES},
    [BUILTIN_ctz] = {.compute = of_ctz},
    [BUILTIN_clz] = {.compute = of_clz},
    [BUILTIN_popcount] = {.compute = of_popcount},
    [BUILTIN_hadd] = {.compute = of_hadd},
    [BUILTIN_rhadd] = {.compute = of_rhadd},
    [BUILTIN_mul_hi] = {.compute = of_mul_hi},
    [BUILTIN_rotate] = {.compute = of_rotate},
    [BUILTIN_min] = {.compute = of_min},
    [BUILTIN_max] = {.compute = of_max},
    [BUILTIN_clamp] = {.compute = of_clamp, .check = check_clamp},
    [BUILTIN_mad_hi] = {.compute = of_mad_hi, .check = check_mad_hi},
    [BUILTIN_mul24] = {.compute = of_mad, .check = check_mad24},
    [BUILTIN_mad24] = {.compute = of_mad, .check = check_mad24},
};

bool integer_lane(const LaneCall *call, ValueError *error) {
    const IntegerFunction *function = &functions[call->builtin];
    if (!function->compute) return value_unsupported(error, call->builtin);
    Scalar scalar = call->scalar[0];
    Wide x[MAX_LANE_ARGUMENTS] = {0};
    for (size_t i = 0; i < call->count; i++) x[i] = wide_from_bits(call->scalar[i], call->argument[i]->bits);

    const Fault *fault = function->check ? function->check(scalar, x) : NULL;
    if (fault) return value_undefined(error, fault->kind, "%s %s", call_text(call).text, fault->why);

    Wide result = function->compute(scalar, x);
    uint64_t bits = (uint64_t)result;
    if (function->rule == RESULT_WRAPS) bits = scalar_wrap(scalar, bits);
    if (function->rule == RESULT_SATURATES) bits = wide_saturate(scalar, result);
    *call->result = (Lane){.bits = bits};
    return true;
}
