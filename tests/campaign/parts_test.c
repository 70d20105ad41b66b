/* The campaign's parts, each without a campaign and without a driver. */
#include "fuzzer/campaign/scheduler.h"
#include "fuzzer/campaign/tracker.h"
#include "fuzzer/campaign/window.h"
#include "tests/campaign/folder.h"

#include "core/base/clock.h"

static const Observer nobody;

/* The scheduler: each job that finishes makes two more, up to a hundred. */

typedef struct {
    unsigned waiting, made, finished, failing;
} Jobs;

static Status run_nothing(Job *job) {
    (void)job;
    return STATUS_OK;
}

static Status finish_and_branch(Job *job) {
    Jobs *jobs = job->data;
    for (int i = 0; i < 2 && jobs->made < 100; i++, jobs->made++) jobs->waiting++;
    return ++jobs->finished == jobs->failing ? fail(&job->error, STATUS_SYSTEM, "the disk is full") : STATUS_OK;
}

static bool claim_waiting(void *context, Moment now, Job *job) {
    (void)now;
    Jobs *jobs = context;
    if (jobs->waiting == 0) return false;
    jobs->waiting--;
    job->data = jobs;
    job->run = run_nothing;
    job->finish = finish_and_branch;
    return true;
}

static bool expects_none(void *context) {
    (void)context;
    return false;
}

static Status tick_idly(void *context, Moment *now, const char *activity, Error *error) {
    (void)context, (void)now, (void)activity, (void)error;
    return STATUS_OK;
}

static void threads_work_until_no_job_is_left_or_one_fails(void **state) {
    (void)state;
    Jobs jobs = {.waiting = 1, .made = 1};
    Schedule schedule = {4, &DEFAULT_LIMITS, clock_now(), claim_waiting, tick_idly, expects_none, &jobs};
    Error error;
    assert_int_equal(scheduler_run(&schedule, &error), STATUS_OK);
    assert_int_equal(jobs.finished, 100);

    jobs = (Jobs){.waiting = 1, .made = 1, .failing = 10};
    assert_int_equal(scheduler_run(&schedule, &error), STATUS_SYSTEM);
    assert_string_equal(error.text, "the disk is full");
    assert_in_range(jobs.finished, 10, 13);
}

/* The pool and the window */

static TargetPool *new_pool(size_t count, RunRecord *run) {
    PoolOptions options = {.threads = 2, .observer = &nobody};
    for (size_t i = 0; i < count; i++) {
        Target *target = NEW(test_arena(), Target);
        *target = (Target){.name = string_format(test_arena(), "t%zu", i),
                           .spec = "t",
                           .driver = driver_of("", false),
                           .driver_version = "1",
                           .is_wanted = i > 0};
        list_push(test_arena(), &options.targets, target);
    }
    TargetPool *pool = NEW(test_arena(), TargetPool);
    pool_open(pool, test_arena(), options, run);
    return pool;
}

static void a_target_that_hangs_is_waited_for_only_while_it_is_the_last(void **state) {
    (void)state;
    RunRecord run = {.fuzzing_seconds = 10};
    TargetPool *pool = new_pool(3, &run);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pool_awaited(pool), 07);
        pool_note_batch(pool, &pool->at[1], 4, 2, true);
    }
    assert_int_equal(pool_awaited(pool), 05);
    assert_int_equal(pool_ready(pool), 05);
    pool_set_aside(pool, &pool->at[2], "it is gone");
    assert_int_equal(pool_awaited(pool), 03);
    assert_int_equal(pool_ready(pool), 03);
    pool_set_aside(pool, &pool->at[1], "it is gone");
    assert_false(pool_has_subject(pool));
}

/* Runs one case on as many targets as there are outcomes, and gives the count of disputed cases. */
static uint64_t disputes(const Outcome *outcomes, size_t count) {
    RunRecord run = {0};
    TargetPool *pool = new_pool(count, &run);
    Window *window = NEW(test_arena(), Window);
    *window = (Window){.arena = test_arena(), .run = &run};
    Epoch epoch = {0};
    Slot slot = {.feedback = &(Feedback){0}, .failures = NEW_ARRAY(test_arena(), FailureKey, count)};
    list_push(test_arena(), &slot.trials, (Trial){0});
    list_push(test_arena(), &epoch.slots, slot);
    window_add(window, &epoch, pool_in_use(pool));
    for (size_t i = 0; i < count; i++) {
        assert_false(window_is_settled(window));
        TargetCases cases = {.target = window_next_target(window, pool_ready(pool))};
        assert_int_equal(cases.target, i);
        window_take(window, test_arena(), 8, &cases);
        cases.outcomes[0] = outcomes[i];
        window_record(window, &cases);
        window_settle(window, pool_awaited(pool));
    }
    assert_int_equal(run.cases, 1);
    return run.disputed;
}

static void a_build_that_succeeds_is_no_vote_for_the_checker(void **state) {
    (void)state;
    Outcome wrong = {.verdict = VERDICT_WRONG_RESULT, .signature = ""}, built = {.verdict = VERDICT_OK};
    Outcome right = {.verdict = VERDICT_OK, .results = &(Bytes){0}};
    assert_int_equal(disputes((Outcome[]){wrong, wrong, built}, 3), 1);
    Outcome many[MAX_TARGETS];
    for (size_t i = 0; i < MAX_TARGETS; i++) many[i] = i + 1 < MAX_TARGETS ? wrong : right;
    assert_int_equal(disputes(many, MAX_TARGETS), 0);
}

static void variants_take_turns_at_the_cases_that_their_base_passes(void **state) {
    (void)state;
    RunRecord run = {0};
    TargetPool *pool = new_pool(3, &run);
    Window *window = NEW(test_arena(), Window);
    *window = (Window){.arena = test_arena(), .run = &run, .variants_of = {TARGET_BIT(1) | TARGET_BIT(2)}};
    Feedback feedback = {0};
    Epoch epochs[3] = {0};
    enum { PASSING, INPUT, FAILING, SLOTS };
    for (size_t e = 0; e < COUNT_OF(epochs); e++) {
        for (int i = 0; i < SLOTS; i++) {
            Slot slot = {.feedback = &feedback, .is_input = i == INPUT};
            slot.failures = NEW_ARRAY(test_arena(), FailureKey, pool->count);
            list_push(test_arena(), &slot.trials, (Trial){0});
            list_push(test_arena(), &epochs[e].slots, slot);
        }
        window_add(window, &epochs[e], pool_in_use(pool));
        const Slot *slots = epochs[e].slots.at;
        assert_int_equal(slots[INPUT].waiting, TARGET_BIT(0));
        TargetCases cases = {.target = 0};
        window_take(window, test_arena(), SLOTS, &cases);
        cases.outcomes[FAILING] = (Outcome){.verdict = VERDICT_CRASH, .signature = ""};
        window_record(window, &cases);
        assert_int_equal(slots[PASSING].waiting, TARGET_BIT(1 + e % 2));
        assert_int_equal(slots[INPUT].waiting, TARGET_BIT(1) | TARGET_BIT(2));
        assert_int_equal(slots[FAILING].waiting, 0);
    }
}

static void no_epoch_is_made_while_the_waiting_cases_take_much_memory(void **state) {
    (void)state;
    RunRecord run = {.jobs = 2};
    TargetPool *pool = new_pool(1, &run);
    Window *window = NEW(test_arena(), Window);
    *window = (Window){.arena = test_arena(), .run = &run};
    Epoch epoch = {.jobs = 1};
    Feedback feedback = {0};
    list_push(test_arena(), &epoch.slots, (Slot){.feedback = &feedback, .trial_arena.reserved = 10 << 20});
    window_add(window, &epoch, pool_in_use(pool));
    assert_true(window_wants_epoch(window, MAX_EPOCH_LAG));
    epoch.slots.at[0].trial_arena.reserved = 40 << 20;
    assert_false(window_wants_epoch(window, MAX_EPOCH_LAG));
    run.jobs = 16;
    assert_true(window_wants_epoch(window, MAX_EPOCH_LAG));
}

/* The tracker */

static void what_other_targets_say_of_a_finding_is_worked_out_afresh(void **state) {
    (void)state;
    RunRecord run = {.id = "r"};
    TargetPool *pool = new_pool(4, &run);
    Tracker tracker = {.arena = test_arena(), .run = &run, .limits = &DEFAULT_LIMITS, .observer = &nobody};
    assert_int_equal(store_open(test_arena(), new_campaign(), STORE_CREATE, &tracker.store, NULL), STATUS_OK);
    Finding found = {.id = "t1-a",
                     .target = "t1",
                     .verdict = VERDICT_WRONG_RESULT,
                     .signature = "",
                     .title = "a",
                     .c = test_parse(plain_case),
                     .evidence = evidence_from_json(test_arena(), NULL)};
    assert_int_equal(tracker_add(&tracker, &(TriagedFailure){&found, &pool->at[1], pool->at[1].target, "", NULL}, NULL),
                     STATUS_OK);
    TrackedFinding *finding = tracker.findings.at[0];
    tracker_note_verdict(&tracker, finding, (TargetVerdict){"t3", VERDICT_OK, .built_only = true});
    tracker_note_verdict(&tracker, finding, (TargetVerdict){"t2", VERDICT_BUILD_ERROR, .alike = false});
    assert_int_equal(finding_also_fails(test_arena(), finding->record).count, 0);
    assert_false(finding_is_disputed(finding->record));

    tracker_note_verdict(&tracker, finding, (TargetVerdict){"t0", VERDICT_WRONG_RESULT, .alike = true});
    assert_string_equal(strings_join(test_arena(), finding_also_fails(test_arena(), finding->record), " "), "t0");
    assert_true(finding_is_disputed(finding->record));
    tracker_note_verdict(&tracker, finding, (TargetVerdict){"t2", VERDICT_OK, .alike = false});
    assert_false(finding_is_disputed(finding->record));
    tracker_note_verdict(&tracker, finding, (TargetVerdict){"t2", VERDICT_WRONG_RESULT, .right_unoptimised = true});
    assert_false(finding_is_disputed(finding->record));
    store_close(tracker.store);
}

static void add_reduced(Tracker *tracker, TargetState *target, const char *id, const char *source) {
    Finding found = {.id = id,
                     .target = target->target->name,
                     .verdict = VERDICT_CRASH,
                     .signature = "Assertion `a' failed",
                     .title = "a",
                     .c = test_parse(source),
                     .reduced = true,
                     .evidence = evidence_from_json(test_arena(), NULL)};
    found.evidence.device = 1;
    found.evidence.program = case_identity_hash(found.c);
    assert_int_equal(tracker_add(tracker, &(TriagedFailure){&found, target, target->target, "", NULL}, NULL),
                     STATUS_OK);
}

static void a_case_for_the_plain_driver_takes_over_from_a_variant_and_none_is_lost(void **state) {
    (void)state;
    RunRecord run = {.id = "r"};
    TargetPool *pool = new_pool(3, &run);
    pool->options.targets.at[2]->base = "t1";
    Tracker tracker = {.arena = test_arena(), .run = &run, .limits = &DEFAULT_LIMITS, .observer = &nobody};
    const char *folder = new_campaign();
    assert_int_equal(store_open(test_arena(), folder, STORE_CREATE, &tracker.store, NULL), STATUS_OK);
    add_reduced(&tracker, &pool->at[2], "first", do_loop_case);
    add_reduced(&tracker, &pool->at[1], "second", plain_case);
    add_reduced(&tracker, &pool->at[1], "third", plain_case);
    store_close(tracker.store);

    json_t *finding = only_finding(folder), *related = json_object_get(finding, "related");
    assert_string_equal(test_json_string(finding, "id"), "first");
    assert_string_equal(test_json_string(finding, "device"), "t1");
    assert_contains(read_in(folder, "findings/first/case.cl"), "for (");
    assert_int_equal(json_array_size(related), 1);
    assert_string_equal(test_json_string(json_array_get(related, 0), "device"), "t2");
    const char *name = test_json_string(json_array_get(related, 0), "file");
    assert_contains(read_in(folder, path_join(test_arena(), "findings/first", name)), "do");
}

static void a_crash_waits_for_its_reduction_only_if_a_new_miscompile_fails_the_run(void **state) {
    (void)state;
    RunRecord run = {.id = "r"};
    TargetPool *pool = new_pool(3, &run);
    Tracker tracker = {.arena = test_arena(), .run = &run, .limits = &DEFAULT_LIMITS, .observer = &nobody};
    assert_int_equal(store_open(test_arena(), new_campaign(), STORE_CREATE, &tracker.store, NULL), STATUS_OK);
    add_reduced(&tracker, &pool->at[1], "first", do_loop_case);
    store_close(tracker.store);
    FindingRecord *record = tracker.findings.at[0]->record;
    record->verdict = VERDICT_WRONG_RESULT;
    record->evidence.class = CLASS_MISCOMPILE;

    Outcome stray = {.verdict = VERDICT_CRASH, .stage = STAGE_LAUNCH, .signature = "SIGSEGV in kernel code"},
            assertion = {.verdict = VERDICT_CRASH, .stage = STAGE_LAUNCH, .signature = "Assertion `b' failed"};
    assert_true(tracker_may_wait(&tracker, &pool->at[1], &stray));
    assert_false(tracker_may_wait(&tracker, &pool->at[2], &stray));
    assert_false(tracker_may_wait(&tracker, &pool->at[1], &assertion));
    record->state = FINDING_STILL_FAILING;
    assert_false(tracker_may_wait(&tracker, &pool->at[1], &stray));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_work_until_no_job_is_left_or_one_fails),
        cmocka_unit_test(a_target_that_hangs_is_waited_for_only_while_it_is_the_last),
        cmocka_unit_test(a_build_that_succeeds_is_no_vote_for_the_checker),
        cmocka_unit_test(variants_take_turns_at_the_cases_that_their_base_passes),
        cmocka_unit_test(no_epoch_is_made_while_the_waiting_cases_take_much_memory),
        cmocka_unit_test(what_other_targets_say_of_a_finding_is_worked_out_afresh),
        cmocka_unit_test(a_case_for_the_plain_driver_takes_over_from_a_variant_and_none_is_lost),
        cmocka_unit_test(a_crash_waits_for_its_reduction_only_if_a_new_miscompile_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
