/* Tables of float results: what must be exact, how wide the rest may be, and what is not admitted. */
#include "tests/value/lanes.h"

#define F SCALAR_FLOAT
#define D SCALAR_DOUBLE
#define HALF_STORAGE_MODE ((FloatMode){.may_contract = true, .keeps_halves = true})
#define EXACTLY(value)                                                                                                 \
    { value, value, false }
#define ONLY_NAN                                                                                                       \
    { INFINITY, -INFINITY, true }
#define ANYTHING                                                                                                       \
    { -INFINITY, INFINITY, true }

static void check_range(size_t row, Scalar scalar, const Lane *lane, Range expected) {
    Range got = range_stored(scalar, lane);
    bool same = real_to_bits(D, got.low) == real_to_bits(D, expected.low) &&
                real_to_bits(D, got.high) == real_to_bits(D, expected.high) && got.nan == expected.nan;
    if (!same) fail_msg("row %zu allows [%a, %a]%s", row, got.low, got.high, got.nan ? " and NaN" : "");
}

static Lane compute(FloatMode mode, Scalar scalar, Lane a, Op op, Lane b) {
    ValueError error;
    if (!lane_arithmetic(mode, op, scalar, &a, &b, &a, &error)) fail_msg("%s", error.message);
    return a;
}

static void operators(void **state) {
    (void)state;
    static const struct {
        Scalar scalar;
        Op op;
        double a, b;
        Range allowed;
    } rows[] = {
        {F, OP_ADD, 1, 0x1p-24, EXACTLY(1)},
        {F, OP_SUB, 1, 1, EXACTLY(0.0)},
        {F, OP_MUL, -1, 0, EXACTLY(-0.0)},
        {F, OP_MUL, 0x1.001p0, 0x1.001p0, EXACTLY(0x1.002p0)},
        {F, OP_MUL, FLT_MAX, 2, EXACTLY(INFINITY)},
        {F, OP_MUL, 0, INFINITY, ONLY_NAN},
        {F, OP_SUB, INFINITY, INFINITY, ONLY_NAN},
        {F, OP_MUL, FLT_MIN, 0.5, {-0.0, 0x1p-127, false}},
        {F, OP_MUL, 0x1p-130, 0x1p100, {-0.0, 0x1p-30, false}},
        {F, OP_MUL, FLT_MIN, 0x1.fffffep-1, {-0.0, FLT_MIN, false}},
        {D, OP_MUL, DBL_MIN, 0.5, EXACTLY(0x1p-1023)},
        {F, OP_DIV, 6, 2, {0x1.7ffffcp1, 0x1.800004p1, false}},
        {D, OP_DIV, 1, 3, EXACTLY(0x1.5555555555555p-2)},
        {F, OP_DIV, -1, 0, EXACTLY(-INFINITY)},
        {F, OP_DIV, 0, -3, EXACTLY(-0.0)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scalar scalar = rows[i].scalar;
        Lane result =
            compute(USUAL_MODE, scalar, exact_lane(scalar, rows[i].a), rows[i].op, exact_lane(scalar, rows[i].b));
        check_range(i, scalar, &result, rows[i].allowed);
    }
}

static void a_product_may_be_fused(void **state) {
    (void)state;
    Lane x = exact_lane(F, 0x1.001p0), rounded = exact_lane(F, 0x1.002p0);
    Lane product = compute(USUAL_MODE, F, x, OP_MUL, x);
    Lane residue = compute(USUAL_MODE, F, product, OP_SUB, rounded);
    check_range(0, F, &residue, (Range){-0.0, 0x1p-24, false});

    residue = compute(USUAL_MODE, F, compute(USUAL_MODE, F, product, OP_MUL, exact_lane(F, -1)), OP_ADD, rounded);
    check_range(1, F, &residue, (Range){-0x1p-24, 0.0, false});

    FloatMode off = {0};
    residue = compute(off, F, compute(off, F, x, OP_MUL, x), OP_SUB, rounded);
    check_range(2, F, &residue, range_point(0));

    bool equal = false;
    ValueError error;
    assert_true(lane_compare(USUAL_MODE, OP_EQ, F, &product, &rounded, &equal, &error) && equal);
}

static void open_comparisons_are_not_comparable(void **state) {
    (void)state;
    Lane third = compute(USUAL_MODE, F, exact_lane(F, 1), OP_DIV, exact_lane(F, 3)), denormal = exact_lane(F, 0x1p-140);
    Lane half = exact_lane(F, 0.5), near = exact_lane(F, 1.0 / 3);
    bool truth = false;
    ValueError error;
    assert_true(lane_compare(USUAL_MODE, OP_LT, F, &third, &half, &truth, &error) && truth);
    assert_false(lane_compare(USUAL_MODE, OP_LT, F, &third, &near, &truth, &error));
    assert_int_equal(error.verdict, CHECK_NOT_COMPARABLE);
    assert_false(lane_truth(USUAL_MODE, F, &denormal, &truth, &error));
    assert_contains(error.message, "denormal");
}

static void fast_math_options(void **state) {
    (void)state;
    Lane one = exact_lane(F, 1), infinity = exact_lane(F, INFINITY), result;
    FloatMode unsafe = {.may_contract = true, .no_signed_zeros = true, .unsafe_math = true};
    Lane two = compute(unsafe, F, one, OP_ADD, one), three = compute(unsafe, F, two, OP_ADD, one);
    check_range(0, F, &two, range_point(2));
    check_range(1, F, &three, RANGE_ANY);
    assert_true(three.bits == exact_lane(F, 3).bits);

    result = compute((FloatMode){.no_signed_zeros = true}, F, one, OP_SUB, one);
    check_range(2, F, &result, RANGE_ZEROS);
    result = compute((FloatMode){.exact_divide_sqrt = true}, F, exact_lane(F, 6), OP_DIV, exact_lane(F, 2));
    check_range(3, F, &result, range_point(3));
    result = compute((FloatMode){.flush_doubles = true}, D, exact_lane(D, DBL_MIN), OP_MUL, exact_lane(D, 0.5));
    check_range(4, D, &result, (Range){-0.0, 0x1p-1023, false});

    ValueError error;
    assert_false(lane_arithmetic((FloatMode){.finite_only = true}, OP_ADD, F, &one, &infinity, &result, &error));
    assert_string_equal(error.kind, "finite-math");
}

static bool call_row(PureCall *call, Builtin builtin, Scalar scalar, const double x[3], ValueError *error) {
    Scalar scalars[3];
    Lane lanes[3];
    for (size_t k = argument_scalars(builtin, scalar, scalars); k-- > 0;) lanes[k] = exact_lane(scalars[k], x[k]);
    *call = (PureCall){.mode = USUAL_MODE};
    return call_scalar(call, builtin, scalar, lanes, error);
}

static void functions(void **state) {
    (void)state;
    static const struct {
        Builtin builtin;
        Scalar scalar;
        double x[3];
        Range allowed;
    } rows[] = {
        {BUILTIN_sqrt, F, {9}, {0x1.7ffffap1, 0x1.800006p1, false}},
        {BUILTIN_sqrt, D, {9}, EXACTLY(3)},
        {BUILTIN_sqrt, F, {-0.0}, EXACTLY(-0.0)},
        {BUILTIN_cbrt, D, {27}, {0x1.7fffffffffffep1, 0x1.8000000000002p1, false}},
        {BUILTIN_cos, F, {0}, EXACTLY(1)},
        {BUILTIN_log, F, {1}, EXACTLY(0.0)},
        {BUILTIN_log, F, {-1}, ONLY_NAN},
        {BUILTIN_exp, F, {1000}, EXACTLY(INFINITY)},
        {BUILTIN_exp, D, {-1e10}, {-0x3p-1074, 0x3p-1074, false}},
        {BUILTIN_exp2, F, {128}, {0x1.fffffap127, INFINITY, false}},
        {BUILTIN_tanh, F, {-INFINITY}, EXACTLY(-1)},
        {BUILTIN_sinpi, F, {-3}, {-0.0, 0.0, false}},
        {BUILTIN_cospi, D, {-1.5}, {-0.0, 0.0, false}},
        {BUILTIN_tanpi, F, {1}, {-0.0, 0.0, false}},
        {BUILTIN_tanpi, F, {1.5}, EXACTLY(-INFINITY)},
        {BUILTIN_atan2pi, F, {-0.0, -0.0}, EXACTLY(-1)},
        {BUILTIN_pow, F, {1, NAN}, EXACTLY(1)},
        {BUILTIN_powr, F, {0, 0}, ONLY_NAN},
        {BUILTIN_pown, F, {-0.0, -3}, EXACTLY(-INFINITY)},
        {BUILTIN_rootn, D, {-8, 2}, ONLY_NAN},
        {BUILTIN_ceil, F, {-0.5}, EXACTLY(-0.0)},
        {BUILTIN_ceil, F, {0x1p-149}, {-0.0, 1, false}},
        {BUILTIN_fract, F, {-0x1p-30}, EXACTLY(0x1.fffffep-1)},
        {BUILTIN_modf, D, {-INFINITY}, EXACTLY(-0.0)},
        {BUILTIN_fmax, F, {NAN, 2}, EXACTLY(2)},
        {BUILTIN_fmin, F, {0.0, -0.0}, {-0.0, 0.0, false}},
        {BUILTIN_copysign, F, {2, NAN}, {-2, 2, false}},
        {BUILTIN_nextafter, F, {1, 2}, EXACTLY(0x1.000002p0)},
        {BUILTIN_ldexp, F, {1, INT32_MAX}, EXACTLY(INFINITY)},
        {BUILTIN_fma, F, {0x1.001p0, 0x1.001p0, -0x1.002p0}, EXACTLY(0x1p-24)},
        {BUILTIN_fma, F, {0x1.001p0, 0x1.001p0, 0x1p-80}, EXACTLY(0x1.002002p0)},
        {BUILTIN_mad, F, {0x1.001p0, 0x1.001p0, -0x1.002p0}, {-0.0, 0x1p-24, false}},
        {BUILTIN_mad, F, {2, 3, 4}, EXACTLY(10)},
        {BUILTIN_lgamma, F, {2}, EXACTLY(0.0)},
        {BUILTIN_lgamma, F, {3}, ANYTHING},
        {BUILTIN_native_sqrt, F, {4}, ANYTHING},
        {BUILTIN_sign, F, {NAN}, EXACTLY(0.0)},
        {BUILTIN_clamp, F, {NAN, 1, 2}, EXACTLY(1)},
        {BUILTIN_step, D, {1, 1}, EXACTLY(1)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PureCall call;
        ValueError error;
        if (!call_row(&call, rows[i].builtin, rows[i].scalar, rows[i].x, &error))
            fail_msg("row %zu: %s", i, error.message);
        check_range(i, rows[i].scalar, call.result, rows[i].allowed);
    }
}

static void stored_integers(void **state) {
    (void)state;
    static const struct {
        Builtin builtin;
        int stored;
        double x[3];
    } rows[] = {
        {BUILTIN_frexp, 4, {8}},     {BUILTIN_frexp, 0, {INFINITY}}, {BUILTIN_remquo, -4, {7, -2}},
        {BUILTIN_remquo, 0, {1, 0}}, {BUILTIN_lgamma_r, -1, {-0.5}}, {BUILTIN_lgamma_r, 1, {-1.5}},

    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PureCall call;
        ValueError error;
        assert_true(call_row(&call, rows[i].builtin, F, rows[i].x, &error));
        assert_int_equal((int)call.stored[0].bits, rows[i].stored);
    }
}

static void calls_without_a_result(void **state) {
    (void)state;
    static const struct {
        Builtin builtin;
        CheckVerdict verdict;
        double x[3];
    } rows[] = {
        {BUILTIN_clamp, CHECK_UNDEFINED, {0, 2, 1}},        {BUILTIN_max, CHECK_UNDEFINED, {INFINITY, 1}},
        {BUILTIN_mix, CHECK_UNDEFINED, {0, 1, 1.5}},        {BUILTIN_smoothstep, CHECK_UNDEFINED, {1, 1, 1}},
        {BUILTIN_half_sin, CHECK_UNDEFINED, {1e6}},         {BUILTIN_ilogb, CHECK_NOT_COMPARABLE, {0}},
        {BUILTIN_frexp, CHECK_NOT_COMPARABLE, {0x1p-140}},  {BUILTIN_remquo, CHECK_NOT_COMPARABLE, {1000, 1}},
        {BUILTIN_isless, CHECK_NOT_COMPARABLE, {0, 1e-40}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PureCall call;
        ValueError error;
        assert_false(call_row(&call, rows[i].builtin, F, rows[i].x, &error));
        assert_int_equal(error.verdict, rows[i].verdict);
        assert_contains(error.message, builtin_info(rows[i].builtin)->name);
    }
}

static void geometry(void **state) {
    (void)state;
    const Type *float2 = type_vector(F, 2), *types[] = {float2, float2};
    Lane p[2] = {exact_lane(F, 3), exact_lane(F, 4)}, huge[2] = {exact_lane(F, 0x3p100), exact_lane(F, 0x4p100)};
    Lane infinite[2] = {exact_lane(F, -INFINITY), exact_lane(F, 5)};
    PureCall call = {.mode = USUAL_MODE, .arguments = {p, p}};
    ValueError error;
    /* 4 * 4 * 3 * FLT_EPSILON is three ulps of 25. */
    assert_true(call_builtin(&call, BUILTIN_dot, type_float, types, 2, &error));
    check_range(0, F, call.result, (Range){25 - 0x3p-19, 25 + 0x3p-19, false});

    call.arguments[0] = huge;
    assert_true(call_builtin(&call, BUILTIN_length, type_float, types, 1, &error));
    check_range(1, F, call.result, (Range){0x5p100 - 0x3p79, 0x5p100 + 0x3p79, false});
    assert_true(call_builtin(&call, BUILTIN_fast_length, type_float, types, 1, &error));
    check_range(2, F, call.result, RANGE_ANY);

    call.arguments[0] = infinite;
    assert_true(call_builtin(&call, BUILTIN_normalize, float2, types, 1, &error));
    assert_true(lane_allows(USUAL_MODE, F, &call.result[0], -1) && lane_allows(USUAL_MODE, F, &call.result[1], 0));
    assert_false(lane_allows(USUAL_MODE, F, &call.result[0], NAN));
}

static void conversions_to_integers(void **state) {
    (void)state;
    static const struct {
        double value;
        Scalar to;
        Rounding rounding;
        bool saturate;
        int64_t expected;
        const char *kind;
    } rows[] = {
        {-1.75, SCALAR_INT, ROUND_DEFAULT, false, -1, NULL},
        {2.5, SCALAR_INT, ROUND_NEAREST_EVEN, false, 2, NULL},
        {-0.5, SCALAR_UINT, ROUND_DEFAULT, false, 0, NULL},
        {-0.5, SCALAR_UINT, ROUND_DOWN, false, 0, "float-to-int-range"},
        {-0x1p31, SCALAR_INT, ROUND_DEFAULT, false, INT32_MIN, NULL},
        {0x1p31, SCALAR_INT, ROUND_DEFAULT, false, 0, "float-to-int-range"},
        {NAN, SCALAR_INT, ROUND_DEFAULT, false, 0, "float-to-int-range"},
        {NAN, SCALAR_LONG, ROUND_DEFAULT, true, 0, NULL},
        {0x1p64, SCALAR_ULONG, ROUND_DEFAULT, true, -1, NULL},
        {-INFINITY, SCALAR_CHAR, ROUND_UP, true, -128, NULL},
        {0x1p-149, SCALAR_INT, ROUND_UP, false, 0, "float-conversion"},
        {0.25, SCALAR_BOOL, ROUND_DEFAULT, false, 1, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Lane lane = exact_lane(F, rows[i].value);
        ValueError error;
        bool done = lane_convert(USUAL_MODE, F, rows[i].to, rows[i].saturate, rows[i].rounding, &lane, &lane, &error);
        assert_string_equal(done ? "" : error.kind, rows[i].kind ? rows[i].kind : "");
        if (done) assert_int_equal(lane.bits, rows[i].expected);
    }
}

static void conversions_to_floats(void **state) {
    (void)state;
    static const struct {
        Scalar from, to;
        Rounding rounding;
        double value, expected;
    } rows[] = {
        {SCALAR_INT, F, ROUND_DEFAULT, 0x1000001, 0x1p24},
        {SCALAR_INT, F, ROUND_UP, 0x1000001, 0x1.000002p24},
        {SCALAR_INT, F, ROUND_TO_ZERO, -0x1000001, -0x1p24},
        {SCALAR_INT, F, ROUND_DOWN, 0, 0.0},
        {D, F, ROUND_TO_ZERO, 1e300, FLT_MAX},
        {D, F, ROUND_DEFAULT, -1e300, -INFINITY},
        {F, SCALAR_HALF, ROUND_DEFAULT, 65519, 65504},
        {F, SCALAR_HALF, ROUND_DEFAULT, 65520, INFINITY},
        {F, SCALAR_HALF, ROUND_UP, -1e9, -65504},
        {F, SCALAR_HALF, ROUND_DEFAULT, 0x3p-25, 0x1p-23},
        {D, SCALAR_HALF, ROUND_DOWN, -1e-300, -0x1p-24},
        {SCALAR_HALF, F, ROUND_DEFAULT, 0x1p-24, 0x1p-24},
        {D, SCALAR_HALF, ROUND_DEFAULT, 2049 + 0x1p-30, 2050},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Lane lane = exact_lane(rows[i].from, rows[i].value);
        ValueError error;
        assert_true(
            lane_convert(HALF_STORAGE_MODE, rows[i].from, rows[i].to, false, rows[i].rounding, &lane, &lane, &error));
        check_range(i, rows[i].to, &lane, range_point(rows[i].expected));
    }
}

static void every_half_survives_a_round_trip(void **state) {
    (void)state;
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        Lane lane = {.bits = bits};
        ValueError error;
        assert_true(lane_convert(HALF_STORAGE_MODE, SCALAR_HALF, F, false, ROUND_DEFAULT, &lane, &lane, &error));
        assert_true(lane_convert(HALF_STORAGE_MODE, F, SCALAR_HALF, false, ROUND_TO_ZERO, &lane, &lane, &error));
        bool nan = (bits & 0x7fff) > 0x7c00;
        assert_true(nan ? lane.open && lane.may_be_nan : !lane.open && lane.bits == bits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators),
        cmocka_unit_test(a_product_may_be_fused),
        cmocka_unit_test(open_comparisons_are_not_comparable),
        cmocka_unit_test(fast_math_options),
        cmocka_unit_test(functions),
        cmocka_unit_test(stored_integers),
        cmocka_unit_test(calls_without_a_result),
        cmocka_unit_test(geometry),
        cmocka_unit_test(conversions_to_integers),
        cmocka_unit_test(conversions_to_floats),
        cmocka_unit_test(every_half_survives_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
