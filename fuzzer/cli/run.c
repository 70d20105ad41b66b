/* cldiverge run: each case through the checker, then on the oracle and the other devices side by side. */
#include "core/base/thread.h"
#include "fuzzer/cli/answer.h"

#include <math.h>

typedef struct {
    bool force;
} Settings;

/* One device's part in one case. */
typedef struct {
    Thread thread;
    bool started;
    Runner *runner;
    Trial trial;
    Arena arena;
    Outcome outcome;
    Error error;
} Job;

static Status run_job(void *context) {
    Job *job = context;
    RunOptions options = {.own_text = true};
    bool worker_was_used = runner_counts(job->runner).programs;
    TRY(runner_run(job->runner, &job->arena, &job->trial, 1, &options, &job->outcome, &job->error));
    if (!worker_was_used || !verdict_is_failure(job->outcome.verdict) || job->outcome.verdict == VERDICT_HANG)
        return STATUS_OK;
    /* An earlier case may have damaged the worker. */
    options.fresh = true;
    return runner_run(job->runner, &job->arena, &job->trial, 1, &options, &job->outcome, &job->error);
}

/* With no checker to say what is allowed, floats count as equal within what rounding usually explains. */
static bool roughly_equal(Scalar scalar, uint64_t a, uint64_t b) {
    if (a == b || (scalar != SCALAR_FLOAT && scalar != SCALAR_DOUBLE)) return a == b;
    double x = scalar_to_real(scalar, a), y = scalar_to_real(scalar, b);
    if (!isfinite(x) || !isfinite(y)) return isnan(x) && isnan(y);
    return fabs(x - y) <= (scalar == SCALAR_FLOAT ? 1e-5 : 1e-12) * fmax(1, fmax(fabs(x), fabs(y)));
}

static void compare_with_oracle(Arena *arena, const Case *c, const Outcome *oracle, Outcome *outcome) {
    if (outcome->verdict != VERDICT_OK) return;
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

/* A device that cannot be used is skipped, so that the others still answer. Returns whether all could be used. */
static bool run_jobs(const Invocation *invocation, Arena *arena, Job *jobs, Comparison *comparison) {
    for (size_t i = 0; i < comparison->device_count; i++) {
        Job *job = &jobs[i];
        job->thread = (Thread){.work = run_job, .context = job, .error = &job->error};
        job->started = thread_start(&job->thread, &invocation->read.limits, &job->error) == STATUS_OK;
    }
    bool all_usable = true;
    for (size_t i = 0; i < comparison->device_count; i++) {
        Job *job = &jobs[i];
        if (!job->started || thread_join(&job->thread) != STATUS_OK) {
            (void)cli_error("%s", job->error.text);
            job->outcome = outcome_skipped("the device could not be used");
            all_usable = false;
        }
        comparison->targets[i] = runner_target(job->runner);
        comparison->outcomes[i] = job->outcome;
    }
    for (size_t i = 1; comparison->unverified && i < comparison->device_count; i++)
        compare_with_oracle(arena, comparison->c, &comparison->outcomes[0], &comparison->outcomes[i]);
    comparison->disputed = !comparison->unverified && outcomes_disputed(comparison->outcomes, comparison->device_count);
    return all_usable;
}

static ExitStatus exit_for(const Comparison *comparison, bool all_usable) {
    bool failed = comparison->unmet.total, compared = false;
    for (size_t i = 0; i < comparison->device_count; i++) {
        failed |= verdict_is_failure(comparison->outcomes[i].verdict);
        compared |= comparison->outcomes[i].verdict == VERDICT_OK;
    }
    /* Whatever a device makes of an undefined kernel is no finding. */
    if (failed && comparison->check.verdict != CHECK_UNDEFINED) return EXIT_FINDING;
    if (comparison->check.verdict != CHECK_DEFINED) return check_exit_status(comparison->c, &comparison->check);
    return compared && all_usable ? EXIT_CLEAN : EXIT_USAGE;
}

static ExitStatus run_case(const Invocation *invocation, Arena *arena, RunnerList runners, const char *path) {
    Error error;
    Case *c = NULL;
    if (cli_load_case(invocation, arena, path, &c, &error) != STATUS_OK) return cli_error("%s", error.text);
    Comparison comparison = {.c = c};
    check_case(arena, c, &(CheckOptions){.limits = invocation->read.limits}, &comparison.check);
    bool defined = comparison.check.verdict == CHECK_DEFINED;
    if (defined) comparison.unmet = check_expectations(arena, c, &comparison.check);
    comparison.unverified = !defined && ((const Settings *)invocation->settings)->force && c->launches.count;
    comparison.device_count = defined || comparison.unverified ? runners.count : 0;
    comparison.targets = NEW_ARRAY(arena, const Target *, runners.count);
    comparison.outcomes = NEW_ARRAY(arena, Outcome, runners.count);

    Job *jobs = NEW_ARRAY(arena, Job, runners.count);
    for (size_t i = 0; i < runners.count; i++)
        jobs[i] = (Job){.runner = runners.at[i], .trial = {c, &comparison.check}};
    bool all_usable = run_jobs(invocation, arena, jobs, &comparison);
    if (invocation->json)
        answer_print_json(arena, &comparison);
    else
        answer_print_words(invocation, arena, &comparison);
    ExitStatus status = exit_for(&comparison, all_usable);
    for (size_t i = 0; i < runners.count; i++) arena_free(&jobs[i].arena);
    return status;
}

static ExitStatus run_cases(const Invocation *invocation) {
    Error error;
    StringList paths;
    RunnerList runners;
    if (cli_case_paths(invocation, &paths, &error) != STATUS_OK ||
        cli_open_runners(invocation, &runners, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < paths.count; i++) {
        Arena arena = {0};
        status = exit_graver(status, run_case(invocation, &arena, runners, paths.at[i]));
        arena_free(&arena);
    }
    runners_close(runners);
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
