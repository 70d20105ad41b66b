/* Integer operators and built-ins: the defined and the undefined side of each rule. */
#include "tests/value/lanes.h"

#include <inttypes.h>

static void check_outcome(size_t row, bool done, const Lane *result, const ValueError *error, int64_t expected,
                          const char *kind) {
    if (!done && (!kind || !string_equal(kind, error->kind) || error->verdict != CHECK_UNDEFINED))
        fail_msg("row %zu: %s: %s", row, error->kind, error->message);
    if (done && (kind || result->bits != (uint64_t)expected))
        fail_msg("row %zu gives %" PRId64, row, (int64_t)result->bits);
}

static void operators(void **state) {
    (void)state;
    static const struct {
        Scalar scalar;
        Op op;
        int64_t a, b, expected;
        const char *kind;
    } rows[] = {
        {SCALAR_INT, OP_ADD, INT32_MAX - 1, 1, INT32_MAX, NULL},
        {SCALAR_INT, OP_ADD, INT32_MAX, 1, 0, "signed-overflow"},
        {SCALAR_CHAR, OP_ADD, 127, 1, 0, "signed-overflow"},
        {SCALAR_UCHAR, OP_ADD, 255, 2, 1, NULL},
        {SCALAR_LONG, OP_SUB, -1, INT64_MAX, INT64_MIN, NULL},
        {SCALAR_LONG, OP_SUB, 0, INT64_MIN, 0, "signed-overflow"},
        {SCALAR_UINT, OP_SUB, 0, 1, UINT32_MAX, NULL},
        {SCALAR_INT, OP_MUL, 65536, -32768, INT32_MIN, NULL},
        {SCALAR_INT, OP_MUL, 65536, 32768, 0, "signed-overflow"},
        {SCALAR_INT, OP_DIV, -7, 2, -3, NULL},
        {SCALAR_INT, OP_REM, -7, 2, -1, NULL},
        {SCALAR_ULONG, OP_DIV, -1, 2, INT64_MAX, NULL},
        {SCALAR_UINT, OP_REM, 1, 0, 0, "division-by-zero"},
        {SCALAR_LONG, OP_DIV, INT64_MIN, -1, 0, "division-overflow"},
        {SCALAR_SHORT, OP_REM, INT16_MIN, -1, 0, "division-overflow"},
        {SCALAR_INT, OP_SHL, 1, 63, INT32_MIN, NULL},
        {SCALAR_CHAR, OP_SHL, 1, 9, 2, NULL},
        {SCALAR_INT, OP_SHR, -8, -31, -4, NULL},
        {SCALAR_ULONG, OP_SHR, -1, 63, 1, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Lane a = {.bits = (uint64_t)rows[i].a}, b = {.bits = (uint64_t)rows[i].b}, result;
        ValueError error;
        bool done = lane_arithmetic(USUAL_MODE, rows[i].op, rows[i].scalar, &a, &b, &result, &error);
        check_outcome(i, done, &result, &error, rows[i].expected, rows[i].kind);
    }
}

static void negating_the_least_value_overflows(void **state) {
    (void)state;
    Lane least = {.bits = (uint64_t)INT32_MIN}, result;
    ValueError error;
    assert_false(lane_unary(USUAL_MODE, OP_NEGATE, SCALAR_INT, &least, &result, &error));
    assert_string_equal(error.message, "-(-2147483648) overflows int");
    assert_true(lane_unary(USUAL_MODE, OP_NEGATE, SCALAR_LONG, &least, &result, &error));
    assert_int_equal(result.bits, 0x80000000);
}

static void builtins(void **state) {
    (void)state;
    static const struct {
        Builtin builtin;
        Scalar scalar;
        int64_t x[3], expected;
        const char *kind;
    } rows[] = {
        {BUILTIN_abs, SCALAR_INT, {INT32_MIN}, 0x80000000, NULL},
        {BUILTIN_abs_diff, SCALAR_LONG, {INT64_MIN, INT64_MAX}, -1, NULL},
        {BUILTIN_abs_diff, SCALAR_CHAR, {-128, 127}, 255, NULL},
        {BUILTIN_clz, SCALAR_CHAR, {-1}, 0, NULL},
        {BUILTIN_clz, SCALAR_USHORT, {0}, 16, NULL},
        {BUILTIN_popcount, SCALAR_SHORT, {-1}, 16, NULL},
        {BUILTIN_add_sat, SCALAR_ULONG, {-1, 1}, -1, NULL},
        {BUILTIN_sub_sat, SCALAR_UINT, {1, 2}, 0, NULL},
        {BUILTIN_sub_sat, SCALAR_LONG, {0, INT64_MIN}, INT64_MAX, NULL},
        {BUILTIN_hadd, SCALAR_INT, {-1, -2}, -2, NULL},
        {BUILTIN_rhadd, SCALAR_ULONG, {-1, -1}, -1, NULL},
        {BUILTIN_mul_hi, SCALAR_ULONG, {-1, -1}, -2, NULL},
        {BUILTIN_mul_hi, SCALAR_LONG, {-1, 1}, -1, NULL},
        {BUILTIN_mad_hi, SCALAR_UINT, {UINT32_MAX, UINT32_MAX, 3}, 1, NULL},
        {BUILTIN_mad_hi, SCALAR_INT, {65536, 65536, INT32_MAX}, 0, "signed-overflow"},
        {BUILTIN_mad_hi, SCALAR_CHAR, {127, 127, 127}, -66, NULL},
        {BUILTIN_mad_sat, SCALAR_ULONG, {-1, -1, -1}, -1, NULL},
        {BUILTIN_mad_sat, SCALAR_LONG, {INT64_MIN, -1, -5}, INT64_MAX - 4, NULL},
        {BUILTIN_mad_sat, SCALAR_LONG, {INT64_MIN, 2, INT64_MAX}, INT64_MIN, NULL},
        {BUILTIN_rotate, SCALAR_CHAR, {-127, -1}, -64, NULL},
        {BUILTIN_rotate, SCALAR_ULONG, {5, 64}, 5, NULL},
        {BUILTIN_upsample, SCALAR_CHAR, {-1, 254}, -2, NULL},
        {BUILTIN_upsample, SCALAR_UINT, {UINT32_MAX, 1}, -(int64_t)UINT32_MAX, NULL},
        {BUILTIN_mul24, SCALAR_INT, {-0x800000, 2}, -0x1000000, NULL},
        {BUILTIN_mul24, SCALAR_INT, {0x800000, 1}, 0, "mul24-range"},
        {BUILTIN_mul24, SCALAR_INT, {0x7fffff, 0x7fffff}, 0, "signed-overflow"},
        {BUILTIN_mad24, SCALAR_UINT, {0xffffff, 0x1000, 0x1001}, 1, NULL},
        {BUILTIN_mad24, SCALAR_INT, {1, 1, INT32_MAX}, 0, "signed-overflow"},
        {BUILTIN_max, SCALAR_ULONG, {-1, 1}, -1, NULL},
        {BUILTIN_min, SCALAR_LONG, {-1, 1}, -1, NULL},
        {BUILTIN_clamp, SCALAR_INT, {9, 2, 2}, 2, NULL},
        {BUILTIN_clamp, SCALAR_INT, {1, 5, 2}, 0, "clamp-bounds"},
        {BUILTIN_select, SCALAR_INT, {4, 5, 1}, 5, NULL},
        {BUILTIN_bitselect, SCALAR_CHAR, {0x0f, -16, 0x3c}, 0x33, NULL},
        {BUILTIN_any, SCALAR_INT, {1}, 0, NULL},
        {BUILTIN_all, SCALAR_CHAR, {-1}, 1, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Lane lanes[3];
        for (size_t k = 0; k < 3; k++) lanes[k] = (Lane){.bits = (uint64_t)rows[i].x[k]};
        PureCall call = {.mode = USUAL_MODE};
        ValueError error;
        bool done = call_scalar(&call, rows[i].builtin, rows[i].scalar, lanes, &error);
        check_outcome(i, done, call.result, &error, rows[i].expected, rows[i].kind);
    }
}

static void vectors_select_by_the_top_bit(void **state) {
    (void)state;
    const Type *uchar2 = type_vector(SCALAR_UCHAR, 2);
    Lane a[2] = {{.bits = 1}, {.bits = 2}}, b[2] = {{.bits = 3}, {.bits = 4}}, c[2] = {{.bits = 127}, {.bits = 128}};
    PureCall call = {.arguments = {a, b, c}};
    ValueError error;
    assert_true(call_builtin(&call, BUILTIN_select, uchar2, (const Type *[]){uchar2, uchar2, uchar2}, 3, &error));
    assert_int_equal(call.result[0].bits, 1);
    assert_int_equal(call.result[1].bits, 4);

    assert_true(call_builtin(&call, BUILTIN_shuffle2, uchar2, (const Type *[]){uchar2, uchar2, uchar2}, 3, &error));
    assert_int_equal(call.result[0].bits, 4);
    assert_int_equal(call.result[1].bits, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators),
        cmocka_unit_test(negating_the_least_value_overflows),
        cmocka_unit_test(builtins),
        cmocka_unit_test(vectors_select_by_the_top_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
