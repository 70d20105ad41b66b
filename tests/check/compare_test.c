/* What a device's result and an `expect` line are held against. */
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

static Differences compare(const Case *c, const void *result) {
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return check_compare(test_arena(), c, &check, &(Bytes){result, buffer_size(&c->buffers.at[0])});
}

static Case *one_item(const char *buffer, const char *rest) {
    return test_parse(
        string_format(test_arena(), "//@ buffer out %s\n//@ run k(out) global 1 local 1\n%s", buffer, rest));
}

static void names_the_elements_that_differ(void **state) {
    (void)state;
    Case *c = one_item("short[100]", "kernel void k(global short *out) { out[1] = -2; }");
    int16_t result[100] = {0, -2};
    assert_int_equal(compare(c, result).total, 0);
    result[1] = 5;
    Difference difference = compare(c, result).first.at[0];
    assert_int_equal(difference.index, 1);
    assert_int_equal((int64_t)difference.expected, -2);
    assert_int_equal(difference.actual, 5);
    memset(result, 1, sizeof result);
    assert_int_equal(compare(c, result).total, 100);
    assert_int_equal(compare(c, result).first.count, MAX_DIFFERENCES);
}

static void padding_may_hold_anything(void **state) {
    (void)state;
    Case *c = one_item("uchar[12]", "struct S { uchar c; uchar3 v; };\n"
                                    "kernel void k(global struct S *out) { out->c = 1; out->v = (uchar3)(2, 3, 4); }");
    assert_int_equal(compare(c, (uint8_t[12]){1, 9, 9, 9, 2, 3, 4, 9}).total, 0);
    assert_int_equal(compare(c, (uint8_t[12]){1, 0, 0, 0, 2, 3, 9, 0}).total, 1);
    assert_int_equal(compare(c, (uint8_t[12]){1, 0, 0, 0, 2, 3, 4, 0, 9}).total, 1);
}

static const char *const floats = "kernel void k(global float *out) {\n"
                                  "    out[0] = 1.0f / out[0]; out[1] += 1.0f; out[2] = NAN; out[3] = -0.0f;\n"
                                  "}";

static void floats_may_lie_anywhere_in_their_range(void **state) {
    (void)state;
    Case *c = one_item("float[4] = 3", floats);
    float third = 1.0F / 3, near = nextafterf(third, 1);
    assert_int_equal(compare(c, (float[]){near, 4, -NAN, -0.0F}).total, 0);
    Differences far = compare(c, (float[]){third * 1.00001F, 4, NAN, -0.0F});
    assert_int_equal(far.total, 1);
    assert_non_null(far.first.at[0].range);
    assert_int_equal(compare(c, (float[]){third, nextafterf(4, 5), 1, 0.0F}).total, 3);
}

static void a_range_holds_in_a_buffer_of_bytes(void **state) {
    (void)state;
    Case *c = one_item("uchar[16] = 0 0 0x40 0x40", floats);
    assert_int_equal(compare(c, (float[]){nextafterf(1.0F / 3, 1), 4, NAN, -0.0F}).total, 0);
    assert_int_not_equal(compare(c, (float[]){0.5F, 4, NAN, -0.0F}).total, 0);
}

static size_t unmet(const Case *c) {
    Check check = test_check(c);
    return check_expectations(test_arena(), c, &check).total;
}

static size_t unmet_with(const char *line) {
    return unmet(one_item("float[4] = 3", string_format(test_arena(), "//@ expect out %s\n%s", line, floats)));
}

static void expect_lines_have_their_tolerance(void **state) {
    (void)state;
    assert_int_equal(unmet_with("= 0.33333334 4 nan 0"), 0);
    assert_int_equal(unmet_with("= 0.3333 4.0000005 1 _"), 3);
    assert_int_equal(unmet_with("within 1 ulp = 0.3333 4.0000005 nan 0"), 1);
    assert_int_equal(unmet_with("within 0.001 = 0.3333 4.0000005 nan 0"), 0);
}

static void written_expectations_allow_what_the_checker_does(void **state) {
    (void)state;
    Case *c = one_item("float[4] = 3", floats);
    Check check = test_check(c);
    check_set_expectations(test_arena(), c, &check);
    Case *again = test_parse(case_print(test_arena(), c));
    const Expectation *expect = &again->buffers.at[0].expect;
    assert_true(expect->in_ulps && expect->tolerance >= 2 && expect->tolerance <= 3);
    assert_int_equal(unmet(again), 0);

    c = one_item("int[4]", "kernel void k(global int3 *out) { *out = 7; }");
    check = test_check(c);
    check_set_expectations(test_arena(), c, &check);
    assert_contains(case_print(test_arena(), c), "expect out = 7 7 7 _");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_the_elements_that_differ),
                                       cmocka_unit_test(padding_may_hold_anything),
                                       cmocka_unit_test(floats_may_lie_anywhere_in_their_range),
                                       cmocka_unit_test(a_range_holds_in_a_buffer_of_bytes),
                                       cmocka_unit_test(expect_lines_have_their_tolerance),
                                       cmocka_unit_test(written_expectations_allow_what_the_checker_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
