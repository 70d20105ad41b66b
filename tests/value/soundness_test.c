/* Seeded properties that keep ranges from being too narrow, which would blame a correct driver. */
#include "core/check/value/error.h"
#include "tests/value/lanes.h"

enum { ROUNDS = 2000 }; /* for each built-in and type */

/* A value in a simulated device's register, and what the checker knows of it. */
typedef struct {
    Lane lane;
    double value;
    double factor[2]; /* if it is a product */
    bool is_product;
} Register;

static double flushed(Rng *rng, Scalar scalar, double value) {
    if (scalar == SCALAR_DOUBLE || !real_is_denormal(scalar, value) || rng_one_in(rng, 2)) return value;
    return rng_one_in(rng, 2) ? 0.0 : -0.0;
}

static double fused(Scalar scalar, const Register *product, double sign, double addend) {
    double a = sign * product->factor[0], b = product->factor[1];
    return scalar == SCALAR_DOUBLE ? fma(a, b, addend) : fmaf((float)a, (float)b, (float)addend);
}

/* The device flushes and fuses at whim, and divides by way of a reciprocal. It may keep a half as a float. */
static Register device_step(Rng *rng, Scalar scalar, Op op, const Register *a, const Register *b) {
    double x = flushed(rng, scalar, a->value), y = flushed(rng, scalar, b->value), sign = op == OP_SUB ? -1 : 1;
    Register out = {.factor = {x, y}, .is_product = op == OP_MUL};
    bool adds = op == OP_ADD || op == OP_SUB, whim = rng_one_in(rng, 2);
    if (adds && whim && a->is_product)
        out.value = fused(scalar, a, 1, sign * y);
    else if (adds && whim && b->is_product)
        out.value = fused(scalar, b, sign, x);
    else if (op == OP_DIV && whim && scalar == SCALAR_FLOAT && isnormal((float)(1 / y)))
        out.value = x * (float)(1 / y);
    else
        out.value = adds ? x + sign * y : op == OP_MUL ? x * y : x / y;
    bool as_float = scalar == SCALAR_HALF && rng_one_in(rng, 2);
    out.value = real_round(as_float ? SCALAR_FLOAT : scalar, ROUND_DEFAULT, flushed(rng, scalar, out.value));
    return out;
}

static void any_device_stays_in_range(void **state) {
    (void)state;
    static const Op ops[] = {OP_ADD, OP_SUB, OP_MUL, OP_MUL, OP_DIV};
    for (uint64_t seed = 0; seed < 60000; seed++) {
        Rng rng = {seed};
        Scalar scalar = (Scalar)(SCALAR_HALF + seed % 3);
        Register registers[4];
        for (size_t i = 0; i < COUNT_OF(registers); i++) {
            double value = random_real(&rng, scalar);
            registers[i] = (Register){.lane = exact_lane(scalar, value), .value = value};
        }
        for (int step = 0; step < 8; step++) {
            const Register *a = &RNG_PICK(&rng, registers);
            const Register *b = &RNG_PICK(&rng, registers);
            Op op = RNG_PICK(&rng, ops);
            Register out = device_step(&rng, scalar, op, a, b);
            ValueError error;
            assert_true(lane_arithmetic(USUAL_MODE, op, scalar, &a->lane, &b->lane, &out.lane, &error));
            if (!lane_allows(USUAL_MODE, scalar, &out.lane, real_round(scalar, ROUND_DEFAULT, out.value)))
                fail_msg("seed %d: %a %s %a = %a, outside %s", (int)seed, a->value, op_spelling(op), b->value,
                         out.value, lane_text(scalar, &out.lane).text);
            RNG_PICK(&rng, registers) = out;
        }
    }
}

/* A range, and a value within it. */
static void random_range(Rng *rng, Scalar scalar, Lane *wide, Lane *narrow) {
    if (!scalar_is_floating(scalar)) {
        *wide = *narrow = exact_lane(scalar, (double)rng_between(rng, -5, 5));
        return;
    }
    double inside = random_real(rng, scalar), ends[2] = {inside, inside};
    for (size_t side = 0; side < 2; side++) {
        double direction = side ? INFINITY : -INFINITY, other = random_real(rng, scalar);
        size_t way = rng_below(rng, 4);
        for (size_t steps = way == 0 ? rng_below(rng, 6) : 0; steps > 0; steps--)
            ends[side] = real_step(scalar, ends[side], direction);
        if (way == 1 && isfinite(inside))
            other = real_round(scalar, ROUND_DEFAULT, inside + copysign(fmin(fabs(other) / 16, 1), direction));
        if ((way == 1 || way == 2) && (side ? other > inside : other < inside)) ends[side] = other;
    }
    *narrow = exact_lane(scalar, inside);
    *wide = real_before(ends[0], ends[1]) ? open_lane(scalar, ends[0], ends[1]) : *narrow;
    if (!wide->open || !rng_one_in(rng, 8)) return;
    wide->may_be_nan = true;
    if (rng_one_in(rng, 2)) *narrow = exact_lane(scalar, NAN);
}

static bool lane_covers(Scalar scalar, const Lane *wide, const Lane *narrow) {
    if (!scalar_is_floating(scalar)) return wide->bits == narrow->bits;
    Range outer = range_stored(scalar, wide), inner = range_stored(scalar, narrow);
    if (inner.nan && !outer.nan) return false;
    return !range_has_number(inner) || (range_has(outer, inner.low) && range_has(outer, inner.high));
}

static void check_covers(Builtin builtin, Scalar scalar, uint64_t seed) {
    const BuiltinInfo *info = builtin_info(builtin);
    Rng rng = {seed};
    Scalar scalars[3];
    Lane wide[3] = {0}, narrow[3] = {0};
    for (size_t i = argument_scalars(builtin, scalar, scalars); i-- > 0;)
        random_range(&rng, scalars[i], &wide[i], &narrow[i]);
    PureCall outer = {.mode = USUAL_MODE}, inner = {.mode = USUAL_MODE};
    ValueError error;
    if (!call_scalar(&outer, builtin, scalar, wide, &error)) {
        assert_int_not_equal(error.verdict, CHECK_UNSUPPORTED);
        return;
    }
    bool returns_float = info->signature[0] == 'g' || info->signature[0] == 'e';
    bool covered = call_scalar(&inner, builtin, scalar, narrow, &error) &&
                   lane_covers(returns_float ? scalar : SCALAR_INT, outer.result, inner.result) &&
                   lane_covers(strchr(info->signature, 'G') ? scalar : SCALAR_INT, outer.stored, inner.stored);
    if (!covered)
        fail_msg("seed %d: %s of %s, %s, %s gives %s, but of %s, %s, %s gives %s", (int)seed, info->name,
                 lane_text(scalar, &wide[0]).text, lane_text(scalar, &wide[1]).text, lane_text(scalar, &wide[2]).text,
                 lane_text(scalar, outer.result).text, lane_text(scalar, &narrow[0]).text,
                 lane_text(scalar, &narrow[1]).text, lane_text(scalar, &narrow[2]).text,
                 lane_text(scalar, inner.result).text);
}

/* What is allowed for a value must be allowed for any range that holds it. */
static void ranges_cover_their_values(void **state) {
    (void)state;
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        if (info->group < GROUP_MATH || info->group > GROUP_RELATIONAL || builtin == BUILTIN_cross) continue;
        for (Scalar scalar = SCALAR_HALF; scalar <= SCALAR_DOUBLE; scalar++)
            for (uint64_t seed = 0; seed < ROUNDS && (info->scalars & (1U << scalar)); seed++)
                check_covers(builtin, scalar, seed);
    }
}

/* glibc's float and double functions are separate code from the long double ones, and well within the limits. */
static void the_host_library_conforms(void **state) {
    (void)state;
#define HOST(name)                                                                                                     \
    { BUILTIN_##name, name##f, name }
    static const struct {
        Builtin builtin;
        float (*single)(float);
        double (*twice)(double);
    } rows[] = {HOST(acos), HOST(acosh), HOST(asin),  HOST(asinh), HOST(atan),   HOST(atanh), HOST(ceil),  HOST(cos),
                HOST(cosh), HOST(erf),   HOST(erfc),  HOST(exp),   HOST(exp2),   HOST(exp10), HOST(expm1), HOST(floor),
                HOST(log),  HOST(log2),  HOST(log10), HOST(log1p), HOST(logb),   HOST(rint),  HOST(round), HOST(sin),
                HOST(sinh), HOST(sqrt),  HOST(tan),   HOST(tanh),  HOST(tgamma), HOST(trunc)};
    for (uint64_t seed = 0; seed < 60000; seed++) {
        Rng rng = {seed};
        size_t row = rng_below(&rng, COUNT_OF(rows));
        Scalar scalar = seed % 2 ? SCALAR_FLOAT : SCALAR_DOUBLE;
        double x = random_real(&rng, scalar), taken = flushed(&rng, scalar, x);
        double host = flushed(&rng, scalar, seed % 2 ? rows[row].single((float)taken) : rows[row].twice(taken));
        PureCall call = {.mode = USUAL_MODE};
        ValueError error;
        assert_true(call_scalar(&call, rows[row].builtin, scalar, (Lane[3]){exact_lane(scalar, x)}, &error));
        if (!lane_allows(USUAL_MODE, scalar, call.result, host))
            fail_msg("%s(%a) = %a, outside %s", builtin_info(rows[row].builtin)->name, x, host,
                     lane_text(scalar, call.result).text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_device_stays_in_range),
        cmocka_unit_test(ranges_cover_their_values),
        cmocka_unit_test(the_host_library_conforms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
