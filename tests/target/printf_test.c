/* What kernels print reaches the comparison, each trial's text on its own. */
#include "tests/target/rig.h"

static Trial printing(int number) {
    return rig_trial_of(test_parse(string_format(
        test_arena(), "//@ run k(int(%d)) global 1\nkernel void k(int n) { printf(\"n is %%d\\n\", n); }\n", number)));
}

static void a_batch_keeps_its_texts_apart_and_a_wrong_one_is_blamed(void **state) {
    (void)state;
    TrialList trials = {0};
    for (int i = 0; i < 3; i++) list_push(test_arena(), &trials, printing(i));
    trials.at[1].check = printing(7).check;
    Runner *runner = rig_runner("", (RunnerOptions){0});
    Outcome *outcomes = rig_run(runner, trials, (RunOptions){0});
    assert_int_equal(runner_counts(runner).programs, 1);
    runner_close(runner);
    rig_expect(outcomes, trials.count, 1, VERDICT_WRONG_RESULT);
    assert_string_equal(outcomes[1].differences.printed,
                        "it printed \"n is 1\\n\"\nthe specification gives \"n is 7\\n\"\n");
    assert_null(strstr(outcomes[2].log, "n is"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_batch_keeps_its_texts_apart_and_a_wrong_one_is_blamed)};
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
