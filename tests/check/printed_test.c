/* Which texts a case's printf calls allow. tests/check/cases has the texts that they must allow; here are the rest. */
#include "tests/support/support.h"

static bool allows(const char *launch, const char *body, const char *text) {
    const Case *c =
        test_parse(string_format(test_arena(), "//@ run k() %s\nkernel void k(void) { %s }\n", launch, body));
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return printed_allows(&check.printed, string_bytes(text));
}

static void one_work_item_prints_in_order(void **state) {
    (void)state;
    const char *body = "printf(\"%d\", 1); printf(\"%.1f\", 2.26f);";
    assert_true(allows("global 1", body, "12.3"));
    const char *const wrong[] = {"2.31", "12.2", "12.", "12.3\n", ""};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) assert_false(allows("global 1", body, wrong[i]));
}

static void several_work_items_print_the_same_characters_in_any_order(void **state) {
    (void)state;
    const char *body = "printf(\"%d;\", (int)get_global_id(0));";
    assert_true(allows("global 2 local 1", body, "10;;"));
    assert_false(allows("global 2 local 1", body, "0;0;"));
    assert_false(allows("global 2 local 1", body, "0;1;1;"));
}

static void operands_print_in_either_order(void **state) {
    (void)state;
    assert_true(allows("global 1", "int sum = printf(\"a\") + printf(\"b\");", "ba"));
    assert_false(allows("global 1", "int both = printf(\"a\") || printf(\"b\");", "ba"));
}

static void an_open_conversion_leaves_the_rest_compared(void **state) {
    (void)state;
    const char *body = "printf(\"(%F)%d\", INFINITY, 4);";
    assert_true(allows("global 1", body, "(INFINITY)4"));
    assert_false(allows("global 1", body, "(inf)4"));
    assert_false(allows("global 1", body, "(INF)5"));
}

static void a_denormal_half_may_print_as_zero(void **state) {
    (void)state;
    const char *body = "\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nprintf(\"%v2hg\", as_half2(0x040003ff));";
    assert_true(allows("global 1", body, "0,6.10352e-05"));
    assert_false(allows("global 1", body, "0,0"));
}

static void a_call_that_never_runs_prints_nothing(void **state) {
    (void)state;
    assert_false(allows("global 1", "if (get_global_id(0)) printf(\"a\");", "a"));
}

static void a_wrong_expect_line_is_shown_beside_the_text(void **state) {
    (void)state;
    Ran ran = RUN(
        "cldiverge", "check",
        test_file("k.cl", "//@ run k() global 1\n//@ expect \"b\\n\"\nkernel void k(void) { printf(\"a\\n\"); }\n"));
    assert_status(ran, 1);
    assert_contains(ran.out, "the `expect` lines give \"b\\n\"\nthe specification gives \"a\\n\"\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_work_item_prints_in_order),
        cmocka_unit_test(several_work_items_print_the_same_characters_in_any_order),
        cmocka_unit_test(operands_print_in_either_order),
        cmocka_unit_test(an_open_conversion_leaves_the_rest_compared),
        cmocka_unit_test(a_denormal_half_may_print_as_zero),
        cmocka_unit_test(a_call_that_never_runs_prints_nothing),
        cmocka_unit_test(a_wrong_expect_line_is_shown_beside_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
