/* Failures of the faulty test driver, from the runner's outcome to a finding. */
#include "core/base/file.h"
#include "core/lang/query.h"
#include "fuzzer/triage/triage.h"
#include "tests/target/rig.h"

#define KERNEL_NOISE "int sum = 0; for (int j = 0; j < n; j++) sum += j * id; out[id] = sum;"
#define KERNEL_NARROW "((__global uchar *)out)[4 * id] = n + 100;"

static Failure first_failure(Runner *runner, TrialList trials) {
    Outcome *outcomes = rig_run(runner, trials, (RunOptions){0});
    for (size_t i = 0; i < trials.count; i++)
        if (verdict_is_failure(outcomes[i].verdict)) return (Failure){trials.at[i], outcomes[i]};
    fail_msg("no trial failed");
}

static TriageResult triage(Runner *runner, FindingList known, Failure failure) {
    TriageResult result;
    Error error;
    Triage settings = {.runner = runner, .limits = DEFAULT_LIMITS};
    if (triage_failure(test_arena(), &settings, known, &failure, &result, &error) != STATUS_OK)
        fail_msg("%s", error.text);
    return result;
}

/* It is new, and fails in the same way when it is run alone. */
static Finding new_finding(Runner *runner, Failure failure, Verdict verdict) {
    TriageResult result = triage(runner, (FindingList){0}, failure);
    assert_int_equal(result.answer, TRIAGE_NEW);
    assert_int_equal(result.finding.verdict, verdict);
    assert_true(result.finding.reduced);
    Trial trial = rig_trial_of(result.finding.c);
    Outcome outcome;
    assert_int_equal(triage_replay(test_arena(), runner, &trial, 1, &outcome, NULL), STATUS_OK);
    assert_int_equal(outcome.verdict, verdict);
    return result.finding;
}

static size_t recognise(Runner *runner, Finding known, Failure failure) {
    size_t explained = 0;
    Triage settings = {.runner = runner, .limits = DEFAULT_LIMITS};
    assert_int_equal(
        triage_recognise(test_arena(), &settings, (FindingList){&known, 1, 1}, &failure, 1, &explained, NULL),
        STATUS_OK);
    return explained;
}

static void a_crash_is_reduced_and_then_known_by_its_signature(void **state) {
    (void)state;
    Runner *runner = rig_runner("build-crash", (RunnerOptions){0});
    Finding finding =
        new_finding(runner, first_failure(runner, rig_trials(1, 0, KERNEL_NOISE KERNEL_DO)), VERDICT_CRASH);
    const Node *body = finding.c->program->functions.at[0]->body;
    assert_true(node_has_kind(body, NODE_DO) && !node_has_kind(body, NODE_FOR));

    Failure again = first_failure(runner, rig_trials(3, 2, KERNEL_DO));
    uint64_t programs = runner_counts(runner).programs;
    assert_int_equal(recognise(runner, finding, again), 0);
    assert_int_equal(runner_counts(runner).programs, programs);
    runner_close(runner);
}

static void a_fault_that_needs_a_neighbour_keeps_it(void **state) {
    (void)state;
    Runner *runner = rig_runner("neighbour", (RunnerOptions){0});
    Finding finding =
        new_finding(runner, first_failure(runner, rig_trials(5, 2, KERNEL_BARRIER)), VERDICT_WRONG_RESULT);
    assert_int_equal(finding.c->program->functions.count, 2);
    runner_close(runner);
}

static void a_fault_that_needs_an_earlier_launch_keeps_it(void **state) {
    (void)state;
    Runner *runner = rig_runner("constant-argument", (RunnerOptions){0});
    Trial trial = rig_trial_of(test_load("seeds/quantize-failing.cl"));
    Finding finding = new_finding(runner, first_failure(runner, (TrialList){&trial, 1, 1}), VERDICT_CRASH);
    assert_int_equal(finding.c->launches.count, 2);
    runner_close(runner);
}

static void a_crash_in_a_later_launch_is_no_pass_for_any_command(void **state) {
    (void)state;
    Trial trial = rig_trials(1, 0, KERNEL_DO).at[0];
    const char *path = test_file("late.cl", case_print(test_arena(), trial.c));
    const char *icd = test_built("tests/faulty.icd"), *fault = "FAULTY=second-launch";
    for (const char *const *command = (const char *const[]){"run", "explain", NULL}; *command; command++) {
        Ran ran = RUN(fault, "cldiverge", *command, path, "-d", icd);
        assert_status(ran, 1);
        assert_contains(ran.out, "It comes and goes: ");
    }
    const char *reduced = string_format(test_arena(), "%s.reduced.cl", path);
    assert_status(RUN(fault, "cldiverge", "reduce", path, "-d", icd, "-o", reduced), 0);
    assert_int_equal(test_load(reduced)->launches.count, 2);

    Runner *runner = rig_runner("second-launch", (RunnerOptions){0});
    Outcome replayed;
    assert_int_equal(triage_replay(test_arena(), runner, &trial, 1, &replayed, NULL), STATUS_OK);
    assert_int_equal(replayed.verdict, VERDICT_CRASH);
    runner_close(runner);
}

static void a_fault_that_a_used_worker_hides_is_reduced_all_the_same(void **state) {
    (void)state;
    Runner *runner = rig_runner("first-program", (RunnerOptions){0});
    Finding finding =
        new_finding(runner, first_failure(runner, rig_trials(1, 0, KERNEL_NOISE KERNEL_DO)), VERDICT_WRONG_RESULT);
    const Node *body = finding.c->program->functions.at[0]->body;
    assert_true(node_has_kind(body, NODE_DO) && !node_has_kind(body, NODE_FOR));
    runner_close(runner);
}

static void a_fault_that_spoils_its_worker_is_reduced_and_not_missed_by_run(void **state) {
    (void)state;
    Runner *runner = rig_runner("leftover", (RunnerOptions){0});
    Finding finding =
        new_finding(runner, (Failure){.trial = rig_trials(1, 0, KERNEL_NOISE KERNEL_DO).at[0]}, VERDICT_WRONG_RESULT);
    runner_close(runner);
    const Node *body = finding.c->program->functions.at[0]->body;
    assert_true(node_has_kind(body, NODE_DO) && !node_has_kind(body, NODE_DECLARE));

    const char *path = test_file("late.cl", case_print(test_arena(), finding.c));
    Ran ran = RUN("FAULTY=leftover", "cldiverge", "run", path, "-d", test_built("tests/faulty.icd"));
    assert_status(ran, 1);
    assert_contains(ran.out, "It comes and goes: 29 of 32 runs failed.");
}

static void a_fault_that_comes_and_goes_has_a_rate_and_hides_no_other(void **state) {
    (void)state;
    Runner *runner = rig_runner("narrow-store,group-id-index", (RunnerOptions){0});
    TrialList narrow = {0};
    Trial trial = rig_trials(1, 0, KERNEL_NOISE KERNEL_NARROW).at[0];
    while (narrow.count < 40) list_push(test_arena(), &narrow, trial);
    Failure failure = first_failure(runner, narrow);
    Finding finding = new_finding(runner, failure, VERDICT_WRONG_RESULT);
    assert_in_range(finding.failures, 1, finding.runs - 1);
    assert_contains(finding.title, "wrong result: a store of 8 or 16 bits");
    assert_int_equal(recognise(runner, finding, failure), 0);

    Failure both =
        first_failure(runner, rig_trials(1, 0, KERNEL_NARROW "out[get_group_id(0) * 2 + get_local_id(0)] += 256;"));
    assert_int_equal(recognise(runner, finding, both), SIZE_MAX);
    TriageResult other = triage(runner, (FindingList){&finding, 1, 1}, both);
    assert_int_equal(other.answer, TRIAGE_NEW);
    assert_contains(other.finding.title, "get_group_id");
    runner_close(runner);
}

static void a_failure_that_does_not_come_back_is_no_finding(void **state) {
    (void)state;
    Runner *runner = rig_runner("build-crash", (RunnerOptions){0});
    Failure failure = first_failure(runner, rig_trials(1, 0, KERNEL_DO));
    setenv("FAULTY", "", 1);
    assert_int_equal(triage(runner, (FindingList){0}, failure).answer, TRIAGE_UNCONFIRMED);
    runner_close(runner);
}

static void a_hang_must_outlast_the_runners_own_timeout(void **state) {
    (void)state;
    Trial slow = rig_trials(1, 0, KERNEL_DO).at[0];
    Runner *runner = rig_runner("slow", (RunnerOptions){0});
    Triage hasty = {.runner = runner, .limits = DEFAULT_LIMITS, .no_reduce = true, .timeout = 0.2};
    TriageResult result;
    assert_int_equal(triage_failure(test_arena(), &hasty, (FindingList){0}, &(Failure){.trial = slow}, &result, NULL),
                     STATUS_OK);
    assert_int_equal(result.answer, TRIAGE_UNCONFIRMED);
    runner_close(runner);
}

static void a_hang_is_never_pinned_on_a_joined_case(void **state) {
    (void)state;
    Runner *runner = rig_runner("deadlock", (RunnerOptions){.timeout = 1});
    TrialList batch_mates = rig_trials(2, 1, KERNEL_DO);
    Failure bystander = {batch_mates.at[0], rig_run(runner, batch_mates, (RunOptions){0})[1]};
    assert_int_equal(bystander.outcome.verdict, VERDICT_HANG);
    assert_int_equal(bystander.outcome.batch_mates.count, 2);
    assert_int_equal(triage(runner, (FindingList){0}, bystander).answer, TRIAGE_UNCONFIRMED);
    runner_close(runner);
}

static void the_command_writes_a_case_that_still_fails(void **state) {
    (void)state;
    const char *target = test_built("tests/faulty.icd"), *out = path_join(test_arena(), test_folder(), "small.cl");
    assert_status(
        RUN("FAULTY=reported", "cldiverge", "reduce", "seeds/matrixRotate-failing.cl", "-d", target, "-o", out), 0);
    assert_contains(test_read(out), "//@ expect");
    assert_true(test_load(out)->program->nodes.count <
                test_load("seeds/matrixRotate-failing.cl")->program->nodes.count / 3);
    assert_status(RUN("FAULTY=reported", "cldiverge", "run", out, "-d", target), 1);

    Ran passing =
        RUN("FAULTY=reported", "cldiverge", "reduce", "seeds/matrixRotate-working.cl", "-d", target, "-o", out);
    assert_status(passing, 2);
    assert_contains(passing.err, "nothing to reduce");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_is_reduced_and_then_known_by_its_signature),
        cmocka_unit_test(a_fault_that_needs_a_neighbour_keeps_it),
        cmocka_unit_test(a_fault_that_needs_an_earlier_launch_keeps_it),
        cmocka_unit_test(a_crash_in_a_later_launch_is_no_pass_for_any_command),
        cmocka_unit_test(a_fault_that_a_used_worker_hides_is_reduced_all_the_same),
        cmocka_unit_test(a_fault_that_spoils_its_worker_is_reduced_and_not_missed_by_run),
        cmocka_unit_test(a_fault_that_comes_and_goes_has_a_rate_and_hides_no_other),
        cmocka_unit_test(a_failure_that_does_not_come_back_is_no_finding),
        cmocka_unit_test(a_hang_must_outlast_the_runners_own_timeout),
        cmocka_unit_test(a_hang_is_never_pinned_on_a_joined_case),
        cmocka_unit_test(the_command_writes_a_case_that_still_fails),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
