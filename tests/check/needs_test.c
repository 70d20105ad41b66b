/* What a case asks of a device, and of the checker's own limits. */
#include "tests/support/support.h"

static Case *with_body(const char *body) {
    return test_parse(string_format(test_arena(),
                                    "//@ buffer out long[64]\n//@ run k(out) global 8x4 local 2x4\n"
                                    "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n"
                                    "kernel void k(global long *out) { %s }\n",
                                    body));
}

static Needs needs_with(const char *body) {
    return test_check(with_body(body)).needs;
}

static void a_plain_kernel_needs_only_its_launch(void **state) {
    (void)state;
    Needs needs = needs_with("out[get_global_id(1) * 8 + get_global_id(0)] = 1;");
    assert_false(needs.doubles || needs.images || needs.addresses_64_bit || needs.narrow_stores);
    assert_int_equal(needs.extensions.count, 0);
    assert_int_equal(needs.group_size, 8);
    assert_int_equal(needs.group_extent[1], 4);
    assert_int_equal(needs.largest_buffer, 512);
}

static void dead_code_counts(void **state) {
    (void)state;
    assert_true(needs_with("if (out[0]) out[1] = out[0] * 0.5;").doubles);
    assert_true(needs_with("if (out[0]) *(global char *)out = 1;").narrow_stores);
    assert_false(needs_with("char c = 0; c++;").narrow_stores);
    assert_true(
        strings_contain(needs_with("if (out[0]) atom_max(out, 1L);").extensions, "cl_khr_int64_extended_atomics"));
}

static Needs needs_of_ints(const char *body) {
    return test_check(test_parse(string_format(test_arena(),
                                               "//@ buffer out int[4]\n//@ run k(out) global 1 local 1\n"
                                               "kernel void k(global int *out) { %s }\n",
                                               body)))
        .needs;
}

static void floats_and_longs_count_however_they_are_spelled(void **state) {
    (void)state;
    Needs plain = needs_of_ints("out[get_global_id(0) * 2 + 1] = sizeof(int) + (out + 1 - out);");
    assert_false(plain.floats || plain.longs);
    assert_true(needs_of_ints("out[0] = 5000000000 >> out[1];").longs);
    assert_true(needs_of_ints("out[0] = (int)upsample(out[1], 1u);").longs);
    assert_true(needs_of_ints("struct { ulong2 a[2]; int b; } s; s.b = 1;").longs);
    assert_true(needs_of_ints("out[0] = vload_half(0, (global half *)out) > 0;").floats);
}

static void size_t_needs_64_bits_only_where_it_shows(void **state) {
    (void)state;
    assert_false(needs_with("size_t a = (get_global_id(0) + 1) << 8;").addresses_64_bit);
    assert_true(needs_with("size_t a = get_global_id(0) - 1;").addresses_64_bit);
    assert_false(needs_with("struct { size_t n; int i; } s = {1, 2}; void *p = &s;").addresses_64_bit);
    assert_true(needs_with("struct { size_t n; int i; } s = {1, 2}; char c = ((char *)&s)[8];").addresses_64_bit);
    assert_true(needs_with("union { size_t n; int i[2]; } u = {1};").addresses_64_bit);
    assert_true(needs_with("enum { N = (sizeof(int) - 5) >> 40 }; int n = N;").addresses_64_bit);
    assert_true(needs_with("size_t a = get_global_id(0) >> 33;").addresses_64_bit);
    assert_true(needs_with("size_t a = (int)out[0] - 1;").addresses_64_bit);
    assert_true(needs_with("if (out[0]) ((global size_t *)out)[1] = 1;").addresses_64_bit);
    assert_true(needs_with("struct S { size_t n; int i; }; global struct S *s = (global void *)out;").addresses_64_bit);
}

static void memory_is_summed_for_each_launch(void **state) {
    (void)state;
    Needs needs =
        test_check(test_parse("//@ buffer in int[10] readonly\n"
                              "//@ image picture 5x3 r int readonly\n"
                              "//@ run k(in, local(64), picture) global 1 local 1\n"
                              "//@ run other() global 1 local 1\n"
                              "constant int table[3] = {1, 2, 3};\n"
                              "void helper(void) { int a[100]; }\n"
                              "kernel void k(constant int *in, local int4 *tile, read_only image2d_t picture) {\n"
                              "    local char c;\n"
                              "    helper();\n"
                              "}\n"
                              "kernel void other(void) { local int few[4]; }\n"))
            .needs;
    assert_int_equal(needs.local_bytes, 16 + 64);
    assert_int_equal(needs.constant_bytes, 12 + 40);
    assert_int_equal(needs.constant_arguments, 2);
    assert_in_range(needs.private_bytes, 400, 450);
    assert_true(needs.images);
    assert_int_equal(needs.read_images, 1);
    assert_int_equal(needs.image_width, 5);
}

static const char *kind_under(Limits limits) {
    Check check;
    check_case(test_arena(), with_body("long a[1000]; a[0] = out[0];"), &(CheckOptions){.limits = limits}, &check);
    assert_int_not_equal(check.verdict, CHECK_UNDEFINED);
    return check.verdict == CHECK_DEFINED ? "" : check.problem.kind;
}

static void each_limit_holds_and_blames_nobody(void **state) {
    (void)state;
    assert_string_equal(kind_under((Limits){.steps = 10000, .work_items = 32, .buffer_bytes = 10000}), "");
    assert_string_equal(kind_under((Limits){.steps = 100, .work_items = 32, .buffer_bytes = 10000}), "step-limit");
    assert_string_equal(kind_under((Limits){.steps = 10000, .work_items = 31, .buffer_bytes = 10000}),
                        "work-item-limit");
    assert_string_equal(kind_under((Limits){.steps = 10000, .work_items = 32, .buffer_bytes = 500}), "memory-limit");
    assert_string_equal(kind_under((Limits){.steps = 10000, .work_items = 32, .buffer_bytes = 5000}), "memory-limit");
}

static void an_overrun_says_what_size_would_do(void **state) {
    (void)state;
    Problem problem = test_check(with_body("if (get_global_id(1) == 2) out[99] = 1;")).problem;
    assert_true(problem.past_argument);
    assert_int_equal(problem.bytes_wanted, 800);
    assert_int_equal(problem.work_item[1], 2);
    assert_false(test_check(with_body("out[-1] = 1;")).problem.past_argument);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_plain_kernel_needs_only_its_launch),
                                       cmocka_unit_test(dead_code_counts),
                                       cmocka_unit_test(floats_and_longs_count_however_they_are_spelled),
                                       cmocka_unit_test(size_t_needs_64_bits_only_where_it_shows),
                                       cmocka_unit_test(memory_is_summed_for_each_launch),
                                       cmocka_unit_test(each_limit_holds_and_blames_nobody),
                                       cmocka_unit_test(an_overrun_says_what_size_would_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
