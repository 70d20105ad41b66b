/* What a case asks of a driver, and what of its text leaves the machine. */
#include "tests/support/support.h"

#include <string.h>

static Case *with_options(const char *options, const char *body) {
    return test_parse(string_format(test_arena(),
                                    "//@ options %s\n//@ buffer x float[2] = 1.5\n//@ run k(x) global 1\n"
                                    "kernel void k(global float *x) { %s }\n",
                                    options, body));
}

static void only_options_that_a_driver_must_take_are_sent(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", ""},
        {"-cl-strict-aliasing -w -Werror", "-w"},
        {"-cl-std=CL1.2 -g -cl-uniform-work-group-size", "-cl-std=CL1.2"},
        {"-g -cl-no-subgroup-ifp -cl-std=CL2.0", "-g -cl-std=CL2.0"},
        {"-cl-std=CL3.0 -cl-single-precision-constant -DA", "-cl-std=CL3.0"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(case_build_options(test_arena(), with_options(rows[i][0], "")), rows[i][1]);
}

static void options_that_a_device_may_refuse_are_needs(void **state) {
    (void)state;
    Needs plain = test_check(with_options("", "")).needs;
    Needs asking = test_check(with_options("-cl-fp32-correctly-rounded-divide-sqrt -cl-std=CL3.0", "")).needs;
    assert_true(!plain.rounded_divide_sqrt && plain.language == 0);
    assert_true(asking.rounded_divide_sqrt && asking.language == 300);
}

static Check for_embedded(const char *options, const char *body) {
    Check check;
    check_case(test_arena(), with_options(options, body),
               &(CheckOptions){.limits = DEFAULT_LIMITS, .embedded_profile = true}, &check);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return check;
}

static void the_embedded_profile_has_its_own_limits(void **state) {
    (void)state;
    const char *root = "x[0] = sqrt(x[0] * x[1]);";
    assert_true(test_check(with_options("", root)).allowed->open.at[0].high == 1.5 + 3 * 0x1p-23);
    assert_true(for_embedded("", root).allowed->open.at[0].high == 1.5 + 4 * 0x1p-23);
    assert_int_equal(for_embedded("", "x[0] += x[1];").allowed->open.count, 0);
    assert_int_equal(for_embedded("", "x[0] *= -0.0f;").allowed->open.count, 1);
    static const char *const unbounded[] = {"x[0] = mad(x[0], x[1], 1.0f);", "x[0] = dot(x[0], x[1]);",
                                            "x[0] = mix(x[0], 2.0f, 0.5f);"};
    for (size_t i = 0; i < COUNT_OF(unbounded); i++) {
        assert_int_equal(test_check(with_options("", unbounded[i])).compared, 1);
        assert_int_equal(for_embedded("", unbounded[i]).compared, 0);
    }
    assert_int_equal(for_embedded("-cl-mad-enable", "x[0] = x[0] * x[1] + 1;").compared, 0);
}

static void commas_that_can_only_separate_values_are_read(void **state) {
    (void)state;
    static const char *const rows[] = {"int[4] = 1,2,3,4",     "int[4] = 1,2 3,4",   "float[4] = 1,2,3,4",
                                       "float[4] = 0.5,2 3,4", "uchar[4] = 100,200", "int[3] = 100,200,300",
                                       "float[4] = 0, 5"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Case *c = test_parse(string_format(
            test_arena(), "//@ buffer x %s\n//@ run k(x) global 1\nkernel void k(global int *x) {}\n", rows[i]));
        Buffer x = c->buffers.at[0];
        assert_int_not_equal(scalar_load(x.scalar, x.data), scalar_load(x.scalar, x.data + scalar_size(x.scalar)));
    }
}

static void what_no_launch_uses_can_be_dropped(void **state) {
    (void)state;
    const char *header =
        test_file("tables.h", "/* secret */ struct secret_type { int a; };\n"
                              "constant int secret_table[1] = {1}, table[1] = {2};\n"
                              "constant int *constant alias = table;\n"
                              "int secret(void) { struct secret_type s = {secret_table[0]}; return s.a; }\n"
                              "int used(void) { return *alias; }\n");
    Case *c = test_parse(string_format(test_arena(),
                                       "//@ buffer o int[1]\n//@ run k(o) global 1\n#include \"%s\"\n"
                                       "kernel void k(global int *o) { *o = used(); }\n",
                                       header));
    case_drop_unused(test_arena(), c);
    const char *text = case_print(test_arena(), c);
    assert_null(c->source);
    assert_null(strstr(text, "secret"));
    const Case *again = test_parse(text);
    assert_int_equal(again->headers.count, 1);
    assert_string_equal(again->headers.at[0], "tables.h");
    assert_int_equal(test_check(again).allowed->bytes[0], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_options_that_a_driver_must_take_are_sent),
                                       cmocka_unit_test(options_that_a_device_may_refuse_are_needs),
                                       cmocka_unit_test(the_embedded_profile_has_its_own_limits),
                                       cmocka_unit_test(commas_that_can_only_separate_values_are_read),
                                       cmocka_unit_test(what_no_launch_uses_can_be_dropped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
