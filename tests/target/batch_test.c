/* Batching: few programs when all is well, and the blame on the right case, at a bounded cost, when it is not. */
#include "tests/target/rig.h"

enum { COUNT = 16, ODD = 5, NONE = COUNT };

typedef struct {
    Outcome *outcomes;
    RunnerCounts counts;
} Result;

static Result run(const char *faults, TrialList trials, RunOptions options) {
    Runner *runner = rig_runner(faults, (RunnerOptions){0});
    Outcome *outcomes = rig_run(runner, trials, options);
    RunnerCounts counts = runner_counts(runner);
    runner_close(runner);
    return (Result){outcomes, counts};
}

static Result run_batch(const char *faults, const char *odd_body, Verdict verdict) {
    Result result = run(faults, rig_trials(COUNT, ODD, odd_body), (RunOptions){0});
    rig_expect(result.outcomes, COUNT, ODD, verdict);
    return result;
}

static void many_cases_share_one_program(void **state) {
    (void)state;
    Result result = run_batch("", KERNEL_DO, VERDICT_OK);
    assert_int_equal(result.counts.programs, 1);
    assert_int_equal(result.counts.trials, COUNT);
    assert_true(result.counts.driver_cpu_seconds > 0);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(scalar_load(SCALAR_INT, result.outcomes[i].results[0].at), i + 1);
}

static void other_options_and_pragmas_get_their_own_program(void **state) {
    (void)state;
    static const char *const openings[] = {"", "//@ options -cl-opt-disable\n", "#pragma OPENCL FP_CONTRACT OFF\n"};
    TrialList trials = {0};
    for (size_t i = 0; i < 6; i++) {
        const char *text = string_format(test_arena(), "%s%s", openings[i % 3], rig_text(KERNEL_PLAIN, i));
        list_push(test_arena(), &trials, rig_trial_of(test_parse(text)));
    }
    Result result = run("", trials, (RunOptions){0});
    rig_expect(result.outcomes, trials.count, NONE, VERDICT_OK);
    assert_int_equal(result.counts.programs, 3);
}

static void further_inputs_are_not_compiled_again(void **state) {
    (void)state;
    TrialList trials = rig_trials(2, 0, KERNEL_DO);
    Case *second = arena_copy(test_arena(), trials.at[1].c, sizeof(Case));
    second->program = trials.at[0].c->program;
    trials.at[1] = rig_trial_of(second);
    Result result = run("refuse", trials, (RunOptions){0});
    assert_int_equal(result.counts.programs, 1);
    assert_int_equal(result.outcomes[1].verdict, VERDICT_BUILD_ERROR);
    rig_expect(run("", trials, (RunOptions){0}).outcomes, 2, NONE, VERDICT_OK);
}

static void a_crash_at_launch_costs_one_restart(void **state) {
    (void)state;
    Result result = run_batch("stacked@do-loop", KERNEL_DO, VERDICT_CRASH);
    assert_int_equal(result.counts.workers, 2);
    assert_int_equal(result.counts.programs, 2);
    assert_int_equal(result.outcomes[ODD].stage, STAGE_LAUNCH);
    assert_contains(result.outcomes[ODD].signature, "SIGSEGV in faulty_schedule_multiply");
    Result alone = run("stacked@do-loop", rig_trials(1, 0, KERNEL_DO), (RunOptions){0});
    assert_string_equal(alone.outcomes[0].signature, result.outcomes[ODD].signature);
}

static void a_silent_build_crash_is_found_by_halving(void **state) {
    (void)state;
    Result result = run_batch("build-crash", KERNEL_DO, VERDICT_CRASH);
    assert_in_range(result.counts.programs, 2, 1 + 2 * 4);
    assert_int_equal(result.outcomes[ODD].stage, STAGE_BUILD);
    assert_int_equal(result.outcomes[ODD].batch_mates.count, 1);
}

static void a_log_that_names_the_kernel_saves_the_halving(void **state) {
    (void)state;
    Result result = run_batch("refuse", KERNEL_DO, VERDICT_BUILD_ERROR);
    assert_int_equal(result.counts.programs, 3);
    assert_int_equal(result.counts.workers, 1);
    assert_string_equal(result.outcomes[ODD].signature, "error: cannot structure the control flow of 'NAME' at N");
}

static void a_common_refusal_is_built_alone_only_once(void **state) {
    (void)state;
    TrialList trials = {0};
    for (size_t i = 0; i < COUNT; i++)
        list_push(test_arena(), &trials, rig_trial_of(test_parse(rig_text(i % 2 ? KERNEL_DO : KERNEL_PLAIN, i))));
    Result result = run("refuse", trials, (RunOptions){0});
    for (size_t i = 0; i < COUNT; i += 2) {
        rig_expect(result.outcomes + i, 2, 1, VERDICT_BUILD_ERROR);
        assert_string_equal(result.outcomes[i + 1].signature, result.outcomes[1].signature);
    }
    assert_int_equal(result.counts.programs, 4);
}

static void an_innocent_neighbour_is_not_blamed(void **state) {
    (void)state;
    Result result = run_batch("innocent", KERNEL_DO, VERDICT_CRASH);
    assert_in_range(result.counts.programs, 2, 2 + 2 * 4);
    assert_int_equal(result.outcomes[ODD].stage, STAGE_KERNEL);
}

static void a_wrong_result_that_needs_company_repeats_with_it(void **state) {
    (void)state;
    TrialList batch_mates = run_batch("neighbour", KERNEL_BARRIER, VERDICT_WRONG_RESULT).outcomes[ODD].batch_mates;
    rig_expect(run("neighbour", batch_mates, (RunOptions){.together = true}).outcomes, COUNT, ODD,
               VERDICT_WRONG_RESULT);
    rig_expect(run("neighbour", rig_trials(1, 0, KERNEL_BARRIER), (RunOptions){0}).outcomes, 1, NONE, VERDICT_OK);
}

static void a_build_that_fails_only_in_company_is_one_failure(void **state) {
    (void)state;
    Result result = run_batch("neighbour-build", KERNEL_BARRIER, VERDICT_CRASH);
    const Outcome *outcome = &result.outcomes[ODD];
    assert_int_equal(outcome->batch_mates.count, 2);
    assert_contains(outcome->signature, "must synchronise alike");
    Result again = run("neighbour-build", outcome->batch_mates, (RunOptions){.together = true});
    assert_int_equal(again.counts.programs, 1);
    for (size_t i = 0; i < 2; i++) assert_string_equal(again.outcomes[i].signature, outcome->signature);
}

static void refusing_an_extension_is_no_failure(void **state) {
    (void)state;
    run_batch("refuse", "int i = ({ int j = 0; do j++; while (j < n); j; }); out[id] = id + i;", VERDICT_SKIPPED);
    run_batch("refuse", "int i = 0; if (n > 0) goto in; do { n += 0; in: i++; } while (i < n); out[id] = id + i;",
              VERDICT_SKIPPED);
}

static void batches_shrink_when_they_often_fail(void **state) {
    (void)state;
    Runner *runner = rig_runner("refuse", (RunnerOptions){0});
    rig_run(runner, rig_trials(32, SIZE_MAX, ""), (RunOptions){0});
    size_t untroubled = runner_batch_size(runner);
    TrialList trials = rig_trials(4, 1, KERNEL_DO);
    for (int i = 0; i < 8; i++) rig_run(runner, trials, (RunOptions){0});
    assert_in_range(runner_batch_size(runner), 2, untroubled / 2);
    runner_close(runner);
}

static void a_workers_first_build_is_no_hang(void **state) {
    (void)state;
    TargetList targets;
    Target *first;
    assert_int_equal(targets_choose_subject(test_arena(), &(TargetChoice){0}, false, &targets, &first, NULL),
                     STATUS_OK);
    Runner *oracle = NULL;
    assert_int_equal(runner_open(first, &(RunnerOptions){.timeout = 0.5}, &oracle, NULL), STATUS_OK);
    const Outcome *outcome = rig_run(oracle, rig_trials(1, NONE, ""), (RunOptions){0});
    assert_false(outcome->verdict == VERDICT_HANG && outcome->stage == STAGE_BUILD);
    runner_close(oracle);
}

static void repeats_end_with_the_first_crash(void **state) {
    (void)state;
    TrialList trials = rig_trials(1, 0, KERNEL_DO);
    while (trials.count < 4) list_push(test_arena(), &trials, trials.at[0]);
    rig_expect(run("", trials, (RunOptions){.repeats = true}).outcomes, trials.count, NONE, VERDICT_OK);
    Result result = run("stacked@do-loop", trials, (RunOptions){.repeats = true});
    assert_int_equal(result.counts.workers, 1);
    assert_int_equal(result.outcomes[0].verdict, VERDICT_CRASH);
    assert_int_equal(result.outcomes[1].verdict, VERDICT_SKIPPED);
}

static void repeats_end_when_launches_are_slow(void **state) {
    (void)state;
    TrialList trials = rig_trials(1, 0, KERNEL_DO);
    while (trials.count < 8) list_push(test_arena(), &trials, trials.at[0]);
    Result result = run("crawl", trials, (RunOptions){.repeats = true});
    assert_int_equal(result.outcomes[0].verdict, VERDICT_OK);
    assert_in_range(result.counts.trials, 1, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_cases_share_one_program),
        cmocka_unit_test(other_options_and_pragmas_get_their_own_program),
        cmocka_unit_test(further_inputs_are_not_compiled_again),
        cmocka_unit_test(a_crash_at_launch_costs_one_restart),
        cmocka_unit_test(a_silent_build_crash_is_found_by_halving),
        cmocka_unit_test(a_log_that_names_the_kernel_saves_the_halving),
        cmocka_unit_test(a_common_refusal_is_built_alone_only_once),
        cmocka_unit_test(an_innocent_neighbour_is_not_blamed),
        cmocka_unit_test(a_wrong_result_that_needs_company_repeats_with_it),
        cmocka_unit_test(a_build_that_fails_only_in_company_is_one_failure),
        cmocka_unit_test(refusing_an_extension_is_no_failure),
        cmocka_unit_test(batches_shrink_when_they_often_fail),
        cmocka_unit_test(a_workers_first_build_is_no_hang),
        cmocka_unit_test(repeats_end_with_the_first_crash),
        cmocka_unit_test(repeats_end_when_launches_are_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
