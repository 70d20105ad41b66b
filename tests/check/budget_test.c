/* The steps that a user's own case may take. */
#include "tests/support/support.h"

/* Each of 4096 groups takes about 10,000 steps for each 1000 trips. */
static Check check_loop(const char *trips, uint64_t steps, CheckProgress *progress) {
    const Case *c = test_parse(string_format(test_arena(),
                                             "//@ buffer out uint[4096]\n//@ run k(out) global 4096 local 1\n"
                                             "kernel void k(global uint *out) {\n"
                                             "    uint i = get_global_id(0), sum = 0;\n"
                                             "    for (uint t = 0; t < %s; t++) sum += t * i;\n"
                                             "    out[i] = sum;\n}\n",
                                             trips));
    CheckOptions options = {.limits = own_case_limits(), .progress = progress};
    options.limits.steps = steps;
    options.limits.group_steps = 1000000;
    Check check;
    check_case(test_arena(), c, &options, &check);
    return check;
}

static double last_done;

static void note_progress(const char *task, const char *kernel, double done) {
    (void)task;
    assert_string_equal(kernel, "k");
    assert_true(done > last_done && done < 1);
    last_done = done;
}

static void many_groups_may_take_more_than_one_may(void **state) {
    (void)state;
    Check check = check_loop("1000", 100000000, note_progress);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_true(last_done > 0);
}

static void a_hopeless_launch_is_refused_early(void **state) {
    (void)state;
    Check check = check_loop("50000", 1000000000, NULL);
    assert_string_equal(check.problem.kind, "step-limit");
    assert_contains(check.problem.message, "smaller global size");
    assert_true(check.steps < 20000000);
}

static void an_endless_loop_gets_one_groups_steps(void **state) {
    (void)state;
    Check check = check_loop("(i == 9 ? UINT_MAX : 1)", 1000000000, NULL);
    assert_string_equal(check.problem.kind, "endless-loop");
    assert_true(check.steps < 1100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(many_groups_may_take_more_than_one_may),
                                       cmocka_unit_test(a_hopeless_launch_is_refused_early),
                                       cmocka_unit_test(an_endless_loop_gets_one_groups_steps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
