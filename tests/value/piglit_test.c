/* The reader of piglit's program tests. */
#include "core/case/piglit.h"
#include "core/check/piglit_nan.h"
#include "tests/support/support.h"

static const char *const kernels =
    "int twice(int x) { return 2 * x; }\n"
    "kernel void scale(global int3 *out, global int3 *in, local int *scratch, uint bias) {\n"
    "    out[get_global_id(0)] = in[get_global_id(0)] + twice(bias);\n"
    "}\n"
    "kernel void root(global float *io) { io[0] = sqrt(io[0]); }\n"
    "kernel void paint(write_only image2d_t out, read_only image2d_t in, sampler_t s) {\n"
    "    write_imageui(out, (int2)(0), read_imageui(in, s, (int2)(9, 0)));\n"
    "}\n"
    "kernel void talk(global int *out) { __builtin_trap(); }\n";

static Status try_read(const char *sections, PiglitTests *tests, Error *error) {
    Bytes text = string_bytes(string_format(test_arena(), "/*!\n%s!*/\n%s", sections, kernels));
    return piglit_read(test_arena(), "t.cl", text, NULL, tests, error);
}

static PiglitTests read_tests(const char *sections) {
    PiglitTests tests = {0};
    Error error;
    if (try_read(sections, &tests, &error) != STATUS_OK) fail_msg("%s", error.text);
    return tests;
}

/* Reads it back from its printed form, as a user of `import` would. */
static size_t failed_expectations(const PiglitTest *test) {
    if (!test->c) fail_msg("%s", test->skipped);
    Case *c = test_parse(case_print(test_arena(), test->c));
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return check_expectations(test_arena(), c, &check).total;
}

static void each_test_becomes_a_case(void **state) {
    (void)state;
    PiglitTests tests = read_tests("[config]\nkernel_name: scale # unless a test says otherwise\nglobal_size: 2 0 0\n"
                                   "[test]\nname: vectors\nlocal_size: 1 0 0\narg_in: 3 int 5\n"
                                   "arg_out: 0 buffer int3[2] 11 9 11 \\ # the second\n 9 11 9\n"
                                   "arg_in: 1 buffer int3[2] repeat 1 0xffffffff\narg_in: 2 buffer int[4] NULL\n"
                                   "[test]\nkernel_name: root\nglobal_size: 1 0 0\narg_in: 0 buffer float[1] 2\n"
                                   "arg_out: 0 buffer float[1] 1.414214 tolerance 4 ulp\n"
                                   "[test]\nkernel_name: root\nglobal_size: 1 0 0\narg_in: 0 buffer float[1] 2\n"
                                   "arg_out: 0 buffer float[1] 1.5 tolerance 0.01\n");
    assert_int_equal(tests.count, 3);
    assert_string_equal(tests.at[0].name, "vectors");
    assert_int_equal(tests.at[0].line, 5);
    assert_int_equal(failed_expectations(&tests.at[0]), 0);
    assert_int_equal(failed_expectations(&tests.at[1]), 0);
    assert_int_equal(failed_expectations(&tests.at[2]), 1);
    assert_int_equal(tests.at[0].c->program->functions.count, 2);
    assert_int_equal(tests.at[1].c->program->functions.count, 1);
    assert_int_equal(tests.at[0].c->launches.at[0].arguments.at[2].size, 16);
    assert_contains(case_print(test_arena(), tests.at[1].c), "within 4 ulp");
}

static void only_wrong_nans_are_dropped(void **state) {
    (void)state;
    PiglitTests tests = read_tests("[test]\nkernel_name: root\narg_in: 0 buffer float[100] repeat -1 2\n"
                                   "arg_out: 0 buffer float[100] repeat nan\n");
    Check check = test_check(tests.at[0].c);
    assert_int_equal(piglit_drop_wrong_nans(test_arena(), tests.at[0].c, &check), 99);
    assert_int_equal(failed_expectations(&tests.at[0]), 0);
    assert_contains(case_print(test_arena(), tests.at[0].c), "= nan _ _");
}

static void images_and_samplers(void **state) {
    (void)state;
#define FORMAT "image_type 2d image_height 1 image_channel_order R image_channel_data_type UNSIGNED_INT8"
    PiglitTests tests =
        read_tests("[test]\nkernel_name: paint\narg_out: 0 image uchar 7 image_width 1 " FORMAT "\n"
                   "arg_in: 1 image uchar 6 7 image_width 2 " FORMAT "\n"
                   "arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST\n");
    assert_int_equal(failed_expectations(&tests.at[0]), 0);
}

static void an_unsupported_kernel_spares_the_others(void **state) {
    (void)state;
    PiglitTests tests = read_tests("[test]\nkernel_name: talk\narg_out: 0 buffer int[1] 0\n"
                                   "[test]\nkernel_name: root\narg_out: 0 buffer float[1] 0\n");
    assert_contains(tests.at[0].c->unsupported, "__builtin_trap");
    assert_int_equal(failed_expectations(&tests.at[1]), 0);
}

static void skipped_tests_say_why(void **state) {
    (void)state;
    static const struct {
        const char *settings, *why;
        bool out_of_scope;
    } rows[] = {
        {"clc_version_min: 20", "2.0", true},
        {"device_regex: gfx", "vendor", true},
        {"expect_test_fail: true", "wrong", false},
        {"kernel_name: absent", "no kernel absent", false},
        {"dimensions: 4", "1, 2 or 3", false},
        {"arg_out: 0 buffer float[2] 1", "line 4: it lists 1 values where 2", false},
        {"arg_out: 0 buffer float[1] x", "'x' is not a number", false},
        {"arg_out: 0 buffer real[1] 1", "'real' is not a type", false},
        {"arg_out: 0 buffer float[4000000000] repeat 1", "--max-buffer-bytes", false},
        {"arg_out: 0 float 1", "only a buffer or an image", false},
        {"arg_in: 1 float 1", "argument 0 is not given", false},
        {"arg_in: 0 buffer float[1] 1\narg_out: 0 buffer float[2] 1 1", "differ in kind or size", false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PiglitTests tests =
            read_tests(string_format(test_arena(), "[test]\nkernel_name: root\n%s\n", rows[i].settings));
        assert_null(tests.at[0].c);
        assert_contains(tests.at[0].skipped, rows[i].why);
        assert_int_equal(tests.at[0].out_of_scope, rows[i].out_of_scope);
    }
}

static void a_broken_comment_is_an_error(void **state) {
    (void)state;
    PiglitTests tests;
    Error error;
    assert_int_equal(try_read("[test]\n\nnonsense\n", &tests, &error), STATUS_INVALID);
    assert_contains(error.text, "t.cl:4: expected");
    assert_true(piglit_recognise(string_bytes("/* licence */ /*!\n[config]\n!*/")));
    assert_false(piglit_recognise(string_bytes("/*! A Doxygen comment. */ int a[test];")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_becomes_a_case), cmocka_unit_test(only_wrong_nans_are_dropped),
        cmocka_unit_test(images_and_samplers),      cmocka_unit_test(an_unsupported_kernel_spares_the_others),
        cmocka_unit_test(skipped_tests_say_why),    cmocka_unit_test(a_broken_comment_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
