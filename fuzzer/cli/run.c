/* cldiverge run: each case through the checker, then on the oracle and the other targets side by side. */
#include "core/base/thread.h"
#include "fuzzer/cli/answer.h"

#include <math.h>

typedef struct {
    bool force;
} Settings;

/* The work for one TargetResult, on a thread of its own. */
typedef struct {
    Thread thread;
    bool started;
    const Invocation *invocation;
    const Comparison *comparison;
    TargetResult *result;
    Arena arena;
    Error error;
} Job;

static CheckOptions check_options(const Invocation *invocation) {
    return (CheckOptions){.limits = invocation->read.limits, .admit_same_value_races = true};
}

static size_t count_compared(Job *job) {
    const Comparison *comparison = job->comparison;
    const Target *target = job->result->target;
    Check check = comparison->check;
    if (!job->result->outcome.results || comparison->unverified) return 0;
    if (target_relaxes(&job->arena, target, comparison->c, &check.needs))
        target_check(&job->arena, target, comparison->c, check_options(job->invocation), &check);
    return check.verdict == CHECK_DEFINED ? check.compared : 0;
}

/* Each case gets a worker of its own: one that has served another case can fail a good one, or pass a bad one. */
static Status run_job(void *context) {
    Job *job = context;
    TargetResult *result = job->result;
    const Target *target = result->target;
    if (job->comparison->unverified && target->is_gpu && !target_choice_count(&job->invocation->targets)) {
        result->outcome = outcome_skipped("a kernel that the checker did not admit runs on a GPU only if -d names it");
        return STATUS_OK;
    }
    Trial trial = {job->comparison->c, &job->comparison->check};
    const RunnerOptions *options = &job->invocation->runner;
    Runner *runner = NULL;
    TRY(runner_open(target, options, &runner, &job->error));
    Status status =
        runner_run(runner, &job->arena, &trial, 1, &(RunOptions){.own_text = true}, &result->outcome, &job->error);
    runner_close(runner);
    TRY(status);
    result->compared = count_compared(job);
    if (!target->translator || !verdict_is_failure(result->outcome.verdict) || job->comparison->unverified)
        return STATUS_OK;
    return translator_blame(&job->arena, target, options, &trial, &result->outcome, &result->blame, &job->error);
}

/* With no checker to say what is allowed, floats count as equal within what rounding usually explains. */
static bool roughly_equal(Scalar scalar, uint64_t a, uint64_t b) {
    if (a == b || (scalar != SCALAR_FLOAT && scalar != SCALAR_DOUBLE)) return a == b;
    double x = scalar_to_real(scalar, a), y = scalar_to_real(scalar, b);
    if (!isfinite(x) || !isfinite(y)) return isnan(x) && isnan(y);
    return fabs(x - y) <= (scalar == SCALAR_FLOAT ? 1e-5 : 1e-12) * fmax(1, fmax(fabs(x), fabs(y)));
}

static void compare_with_oracle(Arena *arena, const Case *c, const Outcome *oracle, Outcome *outcome) {
    if (!outcome->results) return;
    if (!oracle->results) {
        outcome->verdict = VERDICT_SKIPPED;
        outcome->detail = "it ran, but the oracle gave no result to compare with";
        return;
    }
    for (size_t b = 0; b < c->buffers.count; b++) {
        Scalar scalar = c->buffers.at[b].scalar;
        for (size_t i = 0; i < c->buffers.at[b].count; i++) {
            uint64_t expected = scalar_load(scalar, oracle->results[b].at + i * scalar_size(scalar));
            uint64_t actual = scalar_load(scalar, outcome->results[b].at + i * scalar_size(scalar));
            if (!roughly_equal(scalar, expected, actual) && outcome->differences.total++ < MAX_DIFFERENCES)
                list_push(arena, &outcome->differences.first, (Difference){b, i, expected, actual, NULL});
        }
    }
    if (outcome->differences.total) outcome->verdict = VERDICT_WRONG_RESULT;
}

/* A target that cannot be used is skipped, so that the others still answer. Returns whether all could be used. */
static bool run_jobs(Arena *arena, Job *jobs, Comparison *comparison) {
    size_t count = comparison->results.count;
    for (Job *job = jobs; job < jobs + count; job++) {
        job->thread = (Thread){.work = run_job, .context = job, .error = &job->error};
        job->started = thread_start(&job->thread, &job->invocation->read.limits, &job->error) == STATUS_OK;
    }
    bool all_usable = true;
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, count);
    for (size_t i = 0; i < count; i++) {
        Job *job = &jobs[i];
        if (!job->started || thread_join(&job->thread) != STATUS_OK) {
            (void)cli_error("%s", job->error.text);
            job->result->outcome = outcome_skipped("the device could not be used");
            all_usable = false;
        }
        if (comparison->unverified && i > 0)
            compare_with_oracle(arena, comparison->c, &outcomes[0], &job->result->outcome);
        outcomes[i] = job->result->outcome;
    }
    comparison->disputed = !comparison->unverified && outcomes_disputed(outcomes, count);
    return all_usable;
}

static ExitStatus exit_for(const Comparison *comparison, bool all_usable) {
    bool failed = comparison->unmet.total, ran = false;
    for (size_t i = 0; i < comparison->results.count; i++) {
        failed |= verdict_is_failure(comparison->results.at[i].outcome.verdict);
        ran |= comparison->results.at[i].outcome.verdict == VERDICT_OK;
    }
    const Check *check = &comparison->check;
    /* Whatever a device makes of an undefined kernel is no finding. */
    if (failed && check->verdict != CHECK_UNDEFINED) return EXIT_FINDING;
    if (check->verdict == CHECK_DEFINED && (!ran || !all_usable)) return EXIT_USAGE;
    return check_compares_nothing(check) ? EXIT_NOT_COMPARABLE : check_exit_status(comparison->c, check);
}

static ExitStatus run_case(const Invocation *invocation, Arena *arena, TargetList targets, const char *path) {
    Error error;
    Case *c = NULL;
    if (cli_load_case(invocation, arena, path, &c, &error) != STATUS_OK) return cli_error("%s", error.text);
    Comparison comparison = {.c = c};
    CheckOptions options = check_options(invocation);
    check_case(arena, c, &options, &comparison.check);
    bool defined = comparison.check.verdict == CHECK_DEFINED;
    if (defined) comparison.unmet = check_expectations(arena, c, &comparison.check);
    comparison.unverified = !defined && ((const Settings *)invocation->settings)->force && c->launches.count;

    size_t count = defined || comparison.unverified ? targets.count : 0;
    for (size_t i = 0; i < count; i++) list_push(arena, &comparison.results, (TargetResult){.target = targets.at[i]});
    Job *jobs = NEW_ARRAY(arena, Job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (Job){.invocation = invocation, .comparison = &comparison, .result = &comparison.results.at[i]};
    bool all_usable = run_jobs(arena, jobs, &comparison);
    if (invocation->json)
        answer_print_json(arena, &comparison);
    else
        answer_print_words(invocation, arena, &comparison);
    ExitStatus status = exit_for(&comparison, all_usable);
    for (size_t i = 0; i < count; i++) arena_free(&jobs[i].arena);
    return status;
}

static ExitStatus run_cases(const Invocation *invocation) {
    Error error;
    StringList paths;
    TargetList targets;
    if (cli_case_paths(invocation, &paths, &error) != STATUS_OK ||
        targets_choose(invocation->arena, &invocation->targets, &targets, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < paths.count; i++) {
        Arena arena = {0};
        status = exit_graver(status, run_case(invocation, &arena, targets, paths.at[i]));
        arena_free(&arena);
    }
    return status;
}

static const Flag flags[] = {
    {"force", 0, FLAG_SWITCH, offsetof(Settings, force), NULL,
     "run a case that the checker does not admit, as native code, and compare it with the oracle alone", false},
    {0},
};

const Command command_run = {
    .name = "run",
    .operands = "CASE|DIR...",
    .summary = "run cases on the devices, and say whether the kernel or a driver is at fault",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_cases,
};
