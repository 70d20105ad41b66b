/* The seeds on drivers: right on POCL, and on the test driver failing as reported, in their failing forms only. */
#include "tests/target/rig.h"

#include <string.h>

static TrialList seeds(const char *suffix) {
    StringList paths = test_files("seeds", suffix);
    TrialList trials = {0};
    for (size_t i = 0; i < paths.count; i++) list_push(test_arena(), &trials, rig_trial_of(test_load(paths.at[i])));
    return trials;
}

static void every_seed_is_right_on_pocl(void **state) {
    (void)state;
    TargetList targets;
    Target *oracle;
    Error error;
    if (targets_choose_subject(test_arena(), &(TargetChoice){0}, false, &targets, &oracle, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    Runner *runner;
    assert_int_equal(runner_open(oracle, NULL, &runner, NULL), STATUS_OK);
    TrialList trials = seeds(".cl");
    rig_expect(rig_run(runner, trials, (RunOptions){0}), trials.count, SIZE_MAX, VERDICT_OK);
    runner_close(runner);
}

static void working_forms_trigger_nothing(void **state) {
    (void)state;
    setenv("FAULTY_CHANCE", "100", 1);
    Runner *runner = rig_runner("reported,stacked", (RunnerOptions){0});
    TrialList trials = seeds("-working.cl");
    rig_expect(rig_run(runner, trials, (RunOptions){0}), trials.count, SIZE_MAX, VERDICT_OK);
    runner_close(runner);
}

static void failing_forms_fail_as_reported(void **state) {
    (void)state;
    static const struct {
        const char *seed;
        Verdict verdict;
        const char *signature;
    } reports[] = {
        {"quantize", VERDICT_CRASH, "faulty_rebind_constants"},
        {"Build_testg1", VERDICT_CRASH, "faulty_reset_watchdog"},
        {"sort_analysis", VERDICT_HANG, "launch"},
        {"matrixRotate", VERDICT_WRONG_RESULT, ""},
        {"memset0_8", VERDICT_WRONG_RESULT, ""},
        {"memset0_16", VERDICT_WRONG_RESULT, ""},
    };
    TrialList trials = {0};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        const char *path = string_format(test_arena(), "seeds/%s-failing.cl", reports[i].seed);
        list_push(test_arena(), &trials, rig_trial_of(test_load(path)));
    }
    setenv("FAULTY_CHANCE", "100", 1);
    Runner *runner = rig_runner("reported", (RunnerOptions){.timeout = 1});
    Outcome *outcomes = rig_run(runner, trials, (RunOptions){0});
    runner_close(runner);
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        assert_string_equal(verdict_name(outcomes[i].verdict), verdict_name(reports[i].verdict));
        assert_contains(outcomes[i].signature, reports[i].signature);
    }
    assert_contains(outcomes[0].detail, "launch 2 of 2, test");
}

static void a_peeled_loop_needs_many_trips(void **state) {
    (void)state;
    const char *peeled = "out[id] += 0 * id; for (int i = 1; i < n; i++) out[id] += i * id;";
    TrialList trials = {0};
    list_push(test_arena(), &trials, rig_trial_of(test_parse(rig_text(peeled, 1999))));
    list_push(test_arena(), &trials, rig_trial_of(test_parse(rig_text(peeled, 2000))));
    list_push(test_arena(), &trials, rig_trial_of(test_parse(rig_text(strstr(peeled, "for"), 2000))));
    Runner *runner = rig_runner("reported", (RunnerOptions){0});
    rig_expect(rig_run(runner, trials, (RunOptions){0}), trials.count, 1, VERDICT_CRASH);
    runner_close(runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_right_on_pocl),
        cmocka_unit_test(working_forms_trigger_nothing),
        cmocka_unit_test(failing_forms_fail_as_reported),
        cmocka_unit_test(a_peeled_loop_needs_many_trips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
