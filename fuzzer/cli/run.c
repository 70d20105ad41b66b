/* cldiverge run: each case through the checker, then on the oracle and the other targets side by side. */
#include "core/base/file.h"
#include "core/base/thread.h"
#include "fuzzer/cli/conclusion.h"
#include "fuzzer/triage/confirm.h"

#include <glib.h>
#include <math.h>
#include <string.h>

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

static size_t count_compared(Job *job) {
    const Comparison *comparison = job->comparison;
    const Target *target = job->result->target;
    Check check = comparison->check;
    if (!job->result->outcome.results || comparison->unverified) return 0;
    if (target_relaxes(&job->arena, target, comparison->c, &check.needs))
        target_check(&job->arena, target, comparison->c, cli_own_check_options(job->invocation), &check);
    return check.verdict == CHECK_DEFINED ? check.compared : 0;
}

/* Each case gets a worker of its own: one that has served another case can fail a good one, or pass a bad one. */
static Status run_alone(Job *job, const Case *c, bool build_only, const char *options, Outcome *outcome) {
    Target *target = NEW(&job->arena, Target);
    *target = *job->result->target;
    target->compile_only |= build_only;
    Runner *runner = NULL;
    TRY(runner_open(target, &job->invocation->runner, &runner, &job->error));
    Status status = runner_run(runner, &job->arena, &(Trial){c, &job->comparison->check}, 1,
                               &(RunOptions){.own_text = true, .options = options}, outcome, &job->error);
    runner_close(runner);
    return status;
}

/* A fault may come and go, or need what an earlier launch left behind, so one right result does not clear a driver. */
static Status run_repeatedly(Job *job) {
    TargetResult *result = job->result;
    Confirmed confirmed = {.trial = {job->comparison->c, &job->comparison->check}};
    Runner *runner = NULL;
    TRY(runner_open(result->target, &job->invocation->runner, &runner, &job->error));
    Status status = confirm_launches(&job->arena, runner, &confirmed, &job->error);
    runner_close(runner);
    result->outcome = confirmed.outcome;
    result->failures = confirmed.failures;
    result->runs = confirmed.runs;
    return status;
}

/* -D and -I, as the user's own program would pass them. */
static const char *preprocessor_options(Arena *arena, const Case *c, const ReadOptions *read) {
    Text options = {.arena = arena};
    for (size_t i = 0; i <= read->include_folders.count; i++) {
        g_autofree char *folder =
            g_canonicalize_filename(i ? read->include_folders.at[i - 1] : path_folder(arena, c->path), NULL);
        if (c->headers.count) text_format(&options, " -I%s", folder);
    }
    for (size_t i = 0; i < read->defines.count; i++) text_format(&options, " -D%s", read->defines.at[i]);
    /* A driver splits options at spaces, and so would take what follows one for an option that nobody vetted. */
    size_t wanted = read->defines.count + (c->headers.count ? read->include_folders.count + 1 : 0);
    return string_split(arena, text_string(&options), " \t\r\n\f\v").count == wanted ? text_string(&options) : NULL;
}

/* Learns whether a failed build is owed to our rewrite. The user's text is never run, since it may mean something else
 * to this driver. A case's own -D and -I are not kept, so without them the question cannot be put. */
static Status try_own_text(Job *job) {
    const Outcome *failure = &job->result->outcome;
    Case own = *job->comparison->c;
    if (failure->stage == STAGE_LAUNCH || failure->sent.own_text || !own.source ||
        g_regex_match_simple("//@.*\\s\"?-[DI]", own.source, G_REGEX_RAW, 0))
        return STATUS_OK;
    const char *options = preprocessor_options(&job->arena, &own, &job->invocation->read);
    if (!options) return STATUS_OK;
    own.source_portable = true;
    own.why_not_portable = NULL;
    Outcome outcome;
    TRY(run_alone(job, &own, true, *options ? options + 1 : NULL, &outcome));
    job->result->own_text_builds = outcome.verdict == VERDICT_OK && outcome.sent.own_text;
    return STATUS_OK;
}

static Status run_job(void *context) {
    Job *job = context;
    TargetResult *result = job->result;
    const Target *target = result->target;
    if (job->comparison->unverified && target->is_gpu && !target_choice_count(&job->invocation->targets)) {
        result->outcome = outcome_skipped("a kernel that the checker did not admit runs on a GPU only if -d names it");
        return STATUS_OK;
    }
    const Comparison *comparison = job->comparison;
    TRY(comparison->check.verdict == CHECK_DEFINED
            ? run_repeatedly(job)
            : run_alone(job, comparison->c, comparison->build_only, NULL, &result->outcome));
    result->compared = count_compared(job);
    if (!verdict_is_failure(result->outcome.verdict) || comparison->unverified) return STATUS_OK;
    TRY(try_own_text(job));
    if (!target->translator) return STATUS_OK;
    if (comparison->build_only && !result->outcome.in_translator) { /* only a run could clear the translator */
        result->blame = (Blame){.culprit = CULPRIT_UNKNOWN, .reason = "no other driver was asked"};
        return STATUS_OK;
    }
    return translator_blame(&job->arena, target, &job->invocation->runner, &(Trial){comparison->c, &comparison->check},
                            &result->outcome, &result->blame, &job->error);
}

/* With no checker to say what is allowed, floats count as equal within what rounding usually explains. */
static bool roughly_equal(Scalar scalar, uint64_t a, uint64_t b) {
    if (a == b || !scalar_is_floating(scalar)) return a == b;
    double x = scalar_to_real(scalar, a), y = scalar_to_real(scalar, b);
    if (!isfinite(x) || !isfinite(y)) return isnan(x) && isnan(y);
    return fabs(x - y) <= (scalar == SCALAR_HALF    ? 1e-2
                           : scalar == SCALAR_FLOAT ? 1e-5
                                                    : 1e-12) *
                              fmax(1, fmax(fabs(x), fabs(y)));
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
    if (failed && (check->verdict != CHECK_UNDEFINED || comparison->build_only)) return EXIT_FINDING;
    if (check->verdict == CHECK_DEFINED && (!ran || !all_usable)) return EXIT_USAGE;
    return exit_graver(check_compares_nothing(check) ? EXIT_NOT_COMPARABLE : check_exit_status(comparison->c, check),
                       inference_exit_status(&comparison->inference));
}

/* A build that succeeds says nothing about the case, so the answer stays the checker's. */
static void keep_results_if_a_build_failed(Arena *arena, Comparison *comparison) {
    bool failed = false;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        failed |= verdict_is_failure(result->outcome.verdict);
        if (result->outcome.verdict == VERDICT_OK) list_push(arena, &comparison->built_on, result->target->name);
    }
    if (!failed) comparison->results.count = 0;
}

static void run_case(const Invocation *invocation, Arena *arena, TargetList targets, const char *path,
                     Conclusions *conclusions) {
    Error error;
    Case *c = NULL;
    Inference inference;
    if (cli_load_own(invocation, arena, path, &c, &inference, &error) != STATUS_OK) {
        conclude_case(invocation, arena, NULL, cli_error("%s", error.text), conclusions);
        return;
    }
    Comparison comparison = {.c = c, .inference = inference};
    CheckOptions options = cli_own_check_options(invocation);
    check_case(arena, c, &options, &comparison.check);
    bool defined = comparison.check.verdict == CHECK_DEFINED;
    if (defined) comparison.unmet = check_expectations(arena, c, &comparison.check);
    comparison.unverified = !defined && ((const Settings *)invocation->settings)->force && case_has_work(c);
    comparison.build_only = !defined && !comparison.unverified && c->launches.count && c->program &&
                            check_user_verdict(c, &comparison.check) != CHECK_UNDEFINED;

    size_t count = defined || comparison.unverified || comparison.build_only ? targets.count : 0;
    for (size_t i = 0; i < count; i++) list_push(arena, &comparison.results, (TargetResult){.target = targets.at[i]});
    Job *jobs = NEW_ARRAY(arena, Job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (Job){.invocation = invocation, .comparison = &comparison, .result = &comparison.results.at[i]};
    bool all_usable = run_jobs(arena, jobs, &comparison);
    if (comparison.build_only) keep_results_if_a_build_failed(arena, &comparison);
    if (invocation->json)
        answer_print_json(arena, &comparison);
    else
        answer_print_words(arena, &comparison);
    conclude_case(invocation, arena, &comparison, exit_for(&comparison, all_usable), conclusions);
    for (size_t i = 0; i < count; i++) arena_free(&jobs[i].arena);
}

static ExitStatus run_cases(const Invocation *invocation) {
    Error error;
    StringList paths;
    TargetList targets;
    if (cli_case_paths(invocation, &paths, &error) != STATUS_OK ||
        targets_choose(invocation->arena, &invocation->targets, &targets, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    Conclusions conclusions = {.cases = paths.count};
    for (size_t i = 0; i < paths.count; i++) {
        Arena arena = {0};
        run_case(invocation, &arena, targets, paths.at[i], &conclusions);
        arena_free(&arena);
    }
    return conclude_cases(invocation, &conclusions, true);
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
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES | TAKES_OWN,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_cases,
};
