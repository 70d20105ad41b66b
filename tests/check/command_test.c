/* cldiverge check */
#include "tests/support/support.h"

#include <string.h>

#define CASES "tests/check/cases/"

static void a_race_shows_both_accesses_and_their_values(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", CASES "undefined/race-mixed-widths.cl");
    assert_status(ran, 3);
    assert_contains(ran.out, "race-mixed-widths.cl:8: undefined: work-item 1 writes 2 to out[3]");
    assert_contains(ran.out, "work-item 0 writes 0 to it");
    assert_contains(ran.out, "7 |     if (get_global_id(0) == 0)");
    assert_contains(ran.out, "8 |     else");
    assert_contains(ran.out, "The kernel is at fault");
}

static void json_gives_a_line_for_each_case_and_the_gravest_status(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", "--json", CASES "defined/union-pun.cl", CASES "undefined/div-zero.cl",
                  CASES "not-comparable/atomic-order.cl");
    assert_status(ran, 3);
    json_t *rows = test_json_lines(ran.out), *undefined = json_array_get(rows, 1);
    assert_int_equal(json_array_size(rows), 3);
    assert_string_equal(test_json_string(json_array_get(rows, 0), "verdict"), "defined");
    assert_string_equal(test_json_string(undefined, "case"), CASES "undefined/div-zero.cl");
    assert_string_equal(test_json_string(undefined, "kind"), "division-by-zero");
    assert_int_equal(test_json_integer(undefined, "line"), 8);
    assert_string_equal(test_json_string(json_array_get(rows, 2), "verdict"), "not-comparable");
}

static void only_an_undefined_case_is_blamed(void **state) {
    (void)state;
    const char *guessed = test_file("bare.cl", "kernel void k(global int *out) { int x; out[0] = x; }\n");
    const char *unsupported =
        test_file("print.cl", "//@ run k() global 1\nkernel void k(void) {\n    printf(\"a\");\n}\n");
    const char *doubtful = CASES "not-comparable/race-same-value.cl";
    const char *const paths[] = {guessed, unsupported, doubtful};
    const char *const parts[] = {"the guess may be at fault", "print.cl:3: unsupported: ", "may be valid"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Ran ran = RUN("cldiverge", "check", paths[i]);
        assert_status(ran, 4);
        assert_contains(ran.out, parts[i]);
        assert_null(strstr(ran.out, "kernel is at fault"));
    }
}

static void an_unmet_expectation_is_a_finding(void **state) {
    (void)state;
    Ran ran =
        RUN("cldiverge", "check",
            test_file("wrong.cl", "//@ buffer out int[2]\n//@ run k(out) global 2\n//@ expect out = 0 5\n"
                                  "kernel void k(global int *out) { out[get_global_id(0)] = get_global_id(0); }\n"));
    assert_status(ran, 1);
    assert_contains(ran.out, "wrong.cl:3: expected out[1] = 5, but the kernel gives 1");
}

static void the_budget_has_a_flag(void **state) {
    (void)state;
    const char *path = CASES "defined/reduce-loop.cl";
    assert_status(RUN("cldiverge", "check", path), 0);
    Ran ran = RUN("cldiverge", "check", "--max-steps", "50", path);
    assert_status(ran, 4);
    assert_contains(ran.out, "--max-steps");
}

static void an_unreadable_file_does_not_stop_the_rest(void **state) {
    (void)state;
    const char *path = CASES "defined/union-pun.cl";
    Ran ran = RUN("cldiverge", "check", "missing.cl", path);
    assert_status(ran, 2);
    assert_contains(ran.err, "missing.cl");
    assert_contains(ran.out, "union-pun.cl: defined");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_race_shows_both_accesses_and_their_values),
                                       cmocka_unit_test(json_gives_a_line_for_each_case_and_the_gravest_status),
                                       cmocka_unit_test(only_an_undefined_case_is_blamed),
                                       cmocka_unit_test(an_unmet_expectation_is_a_finding),
                                       cmocka_unit_test(the_budget_has_a_flag),
                                       cmocka_unit_test(an_unreadable_file_does_not_stop_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
