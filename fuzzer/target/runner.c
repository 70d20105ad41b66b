/* Decides which programs share a batch, and whom to blame when a batch fails.
 *
 * A failed launch belongs to its trial, and the rest of the batch goes on in a new worker. A failed build or kernel
 * creation may be any program's doing, so it counts only once that program has failed alone. If every part of a
 * failed batch passes, the failure needs them together, and one program is given it in the name of all. */
#include "fuzzer/target/runner.h"

#include "core/base/random.h"
#include "core/lang/query.h"
#include "fuzzer/target/attempt.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_TIMEOUT = 20, LARGEST_BATCH = 64, FIRST_BATCH = 32, CONNECTION_RETRIES = 1, KNOWN_REFUSALS = 61 };
/* The CPU time that a batch should not exceed, so that results keep coming. */
static const double longest_batch_seconds = 10;
/* How much of what is known about a device is kept with each further program. */
static const double memory_of_a_program = 0.995;

struct Runner {
    Session session;
    Session translator;                /* on the SPIR-V route */
    uint64_t refusals[KNOWN_REFUSALS]; /* hashed signatures with which a lone program was refused */
    /* Over recent runs: */
    double programs, cpu_seconds;
    double rebuilds, deaths; /* batches that broke off; of those, the ones that lost their worker before any launch */
};

/* The state of one runner_run(), beyond what an attempt needs. */
typedef struct {
    RunState run;
    Runner *runner;
    size_t blamed; /* programs that failed to build, or to make a kernel */
} Isolation;

bool runner_is_stopping(const RunnerOptions *options) {
    return options->stopping && options->stopping();
}

Status runner_open(const Target *target, const RunnerOptions *options, Runner **out, Error *error) {
    if (target->unusable) return fail(error, STATUS_SYSTEM, "%s is unusable: %s", target->name, target->unusable);
    *out = calloc(1, sizeof **out);
    if (!*out) return fail(error, STATUS_NO_MEMORY, "out of memory");
    (*out)->session = (Session){.target = target, .options = options ? *options : (RunnerOptions){0}};
    (*out)->translator = (Session){.target = target->translator, .options = (*out)->session.options};
    return STATUS_OK;
}

void runner_close(Runner *runner) {
    if (!runner) return;
    session_stop(&runner->session);
    session_stop(&runner->translator);
    free(runner);
}

Status runners_open(Arena *arena, TargetList targets, const RunnerOptions *options, RunnerList *out, Error *error) {
    *out = (RunnerList){0};
    for (size_t i = 0; i < targets.count; i++) {
        Runner *runner = NULL;
        Status status = runner_open(targets.at[i], options, &runner, error);
        if (status != STATUS_OK) {
            runners_close(*out);
            *out = (RunnerList){0};
            return status;
        }
        list_push(arena, out, runner);
    }
    return STATUS_OK;
}

void runners_close(RunnerList runners) {
    for (size_t i = 0; i < runners.count; i++) runner_close(runners.at[i]);
}

const Target *runner_target(const Runner *runner) {
    return runner->session.target;
}

RunnerCounts runner_counts(const Runner *runner) {
    RunnerCounts counts = runner->session.counts;
    counts.driver_cpu_seconds += runner->translator.counts.driver_cpu_seconds;
    return counts;
}

bool runner_retired(const Runner *runner) {
    const Target *target = runner->session.target;
    return target->retirement && target->retirement->happened;
}

/* Two at least, for the sake of faults that need a neighbour. */
static size_t whole_size(double size) {
    return size < 2 ? 2 : (size_t)size;
}

size_t runner_run_size(const Runner *runner) {
    if (runner->programs < FIRST_BATCH / 2.0 || runner->cpu_seconds <= 0) return FIRST_BATCH;
    return whole_size(fmin(longest_batch_seconds * runner->programs / runner->cpu_seconds, LARGEST_BATCH));
}

/* A batch of n spreads a build's fixed cost over n programs, but each failure has about n/2 of them built again. The
 * sum is least where n goes with the inverse square root of the failure rate. A build that kills its worker also costs
 * a new one for each halving, so where builds are cheap beside workers, n goes with the inverse rate itself. */
size_t runner_batch_size(const Runner *runner) {
    const Session *session = &runner->session;
    double size = (double)runner_run_size(runner);
    if (runner->programs >= FIRST_BATCH / 2.0) size = fmin(size, 3 * sqrt(runner->programs / (runner->rebuilds + 0.1)));
    double restarts = runner->deaths * session->start_seconds;
    if (restarts > 0 && session->cheapest_build_seconds > 0)
        size = fmin(size, session->cheapest_build_seconds * runner->programs / restarts);
    /* Where crashes are that frequent, even pairs would lose more workers than there are crashes to find. */
    return size < 0.5 ? 1 : whole_size(size);
}

static bool is_extension(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_STATEMENT_VALUE || (node->kind == NODE_INDEX && node->left->type->kind == TYPE_VECTOR);
}

/* Whether the text that the driver got goes beyond OpenCL C 1.2, or may. */
static bool may_be_refused(const Case *c, const RunOptions *options) {
    if (!c->program || program_side_entry(c->program)) return true;
    if (options->own_text && c->source && c->source_portable && c->source_extended) return true;
    for (size_t i = 0; i < c->program->functions.count; i++)
        if (node_find(c->program->functions.at[i]->body, is_extension, NULL)) return true;
    return false;
}

static uint64_t *refusal_slot(Runner *runner, const char *signature) {
    return &runner->refusals[hash_string(signature) % KNOWN_REFUSALS];
}

static void blame(Isolation *isolation, Unit *unit, Outcome outcome) {
    if (outcome.verdict == VERDICT_BUILD_ERROR && may_be_refused(unit->c, &isolation->run.options)) {
        outcome_skip(&outcome, "the driver refused a program that may go beyond OpenCL C 1.2");
    }
    attempt_conclude(&isolation->run, unit, outcome);
    isolation->blamed++;
}

static UnitList slice(UnitList units, size_t start, size_t end) {
    return (UnitList){.at = units.at + start, .count = end - start};
}

static UnitList unfinished(Arena *arena, UnitList units, const Unit *except) {
    UnitList left = {0};
    for (size_t i = 0; i < units.count; i++)
        if (units.at[i] != except && !unit_is_finished(units.at[i])) list_push(arena, &left, units.at[i]);
    return left;
}

/* A worker that was killed, or a connection that dropped, gets another chance before the device is given up. */
static Status attempt_with_retry(Isolation *isolation, UnitList units, BatchFailure *failure) {
    Status status = attempt_batch(&isolation->run, units, failure);
    for (int retry = 0; retry < CONNECTION_RETRIES && status == STATUS_SYSTEM; retry++)
        status = attempt_batch(&isolation->run, units, failure);
    return status;
}

static Status run_to_verdicts(Isolation *isolation, UnitList units, bool follow_hints);

/* The hinted unit goes alone. If it passes, hints are not to be trusted here, and the rest is halved. */
static Status split(Isolation *isolation, UnitList units, Unit *hinted) {
    Arena *arena = isolation->run.arena;
    size_t blamed = isolation->blamed;
    if (hinted) TRY(run_to_verdicts(isolation, (UnitList){.at = &hinted, .count = 1}, false));
    UnitList rest = unfinished(arena, units, hinted);
    if (isolation->blamed > blamed) return run_to_verdicts(isolation, rest, true);
    TRY(run_to_verdicts(isolation, slice(rest, 0, rest.count / 2), false));
    return run_to_verdicts(isolation, slice(rest, rest.count / 2, rest.count), false);
}

/* A driver that refuses a common construct would have us build a good share of all programs alone. So an error
 * that names a program is believed once it has been seen in a lone one. Returns whether any was. */
static bool blame_for_known_refusals(Isolation *isolation, const BatchFailure *failure) {
    size_t blamed = isolation->blamed;
    for (size_t i = 0; i < failure->hints.count; i++) {
        const Hint *hint = &failure->hints.at[i];
        const char *signature = hint->outcome.signature;
        if (hint->outcome.verdict == VERDICT_BUILD_ERROR &&
            *refusal_slot(isolation->runner, signature) == hash_string(signature))
            blame(isolation, hint->unit, hint->outcome);
    }
    return isolation->blamed > blamed;
}

static void blame_unsplit(Isolation *isolation, UnitList units, const BatchFailure *failure) {
    Outcome outcome = failure->outcome;
    if (units.count == 1 && outcome.verdict == VERDICT_BUILD_ERROR)
        *refusal_slot(isolation->runner, outcome.signature) = hash_string(outcome.signature);
    if (outcome.stage == STAGE_KERNEL) units = (UnitList){.at = &failure->hints.at[0].unit, .count = 1};
    for (size_t i = 0; i < units.count; i++) blame(isolation, units.at[i], outcome);
}

static Status recover(Isolation *isolation, UnitList units, const BatchFailure *failure, bool follow_hints) {
    if (units.count == 1 || isolation->run.options.together) {
        blame_unsplit(isolation, units, failure);
        return STATUS_OK;
    }
    if (blame_for_known_refusals(isolation, failure)) return STATUS_OK;

    Unit *hinted = failure->hints.count ? failure->hints.at[0].unit : NULL;
    Unit *carrier = hinted ? hinted : units.at[units.count - 1];
    size_t blamed = isolation->blamed, first_open = carrier->finished;
    TRY(split(isolation, units, follow_hints ? hinted : NULL));
    /* A batch that was merely too slow or too large is our doing. */
    Verdict verdict = failure->outcome.verdict;
    if (isolation->blamed > blamed || verdict == VERDICT_HANG || verdict == VERDICT_SKIPPED) return STATUS_OK;
    if (verdict_is_failure(isolation->run.outcomes[carrier->trials.at[first_open]].verdict)) return STATUS_OK;
    carrier->finished = first_open;
    blame(isolation, carrier, failure->outcome);
    return STATUS_OK;
}

/* Gives every trial of these units an outcome. */
static Status run_to_verdicts(Isolation *isolation, UnitList units, bool follow_hints) {
    RunState *run = &isolation->run;
    for (UnitList left; (left = unfinished(run->arena, units, NULL)).count;) {
        if (runner_retired(isolation->runner)) {
            attempt_conclude(run, left.at[0],
                             outcome_skipped("the GPU is out of use since a launch hung or failed on it"));
            continue;
        }
        if (run->options.together) left = units;
        BatchFailure failure;
        TRY(attempt_with_retry(isolation, left, &failure));
        bool lost_worker = !session_has_worker(run->session) && !failure.outcome.in_translator;
        isolation->runner->rebuilds += follow_hints && (failure.happened || lost_worker);
        isolation->runner->deaths += follow_hints && failure.happened && lost_worker;
        if (failure.happened) TRY(recover(isolation, left, &failure, follow_hints));
    }
    return STATUS_OK;
}

static UnitList gather_units(const RunState *run, size_t count) {
    UnitList units = {0};
    for (size_t i = 0; i < count; i++) {
        const Trial *trial = &run->trials[i];
        const char *lack = trial->check ? target_lacks(run->arena, run->session->target, &trial->check->needs) : NULL;
        if (run->session->target->compile_only && !batch_needs_build(trial->c)) lack = "there is no kernel to build";
        run->outcomes[i] = outcome_skipped(lack ? lack : "not run");
        if (lack) continue;
        Unit *unit = NULL;
        for (size_t u = units.count; u-- && !unit && trial->c->program;) {
            const Case *other = units.at[u]->c;
            if (other->program == trial->c->program && string_equal(other->options, trial->c->options))
                unit = units.at[u];
        }
        if (!unit) {
            unit = NEW(run->arena, Unit);
            *unit = (Unit){.c = trial->c, .kind = batch_kind(run->arena, trial->c)};
            list_push(run->arena, &units, unit);
        }
        list_push(run->arena, &unit->trials, i);
    }
    return units;
}

/* The first unfinished unit and others of its kind, so many that the batches of that kind come out even. */
static UnitList next_batch(const Isolation *isolation, UnitList units) {
    UnitList left = unfinished(isolation->run.arena, units, NULL), alike = {0};
    if (!left.count) return left;
    const Unit *first = left.at[0];
    if (!first->c->program) return slice(left, 0, 1);
    for (size_t i = 0; i < left.count; i++)
        if (left.at[i]->c->program && string_equal(left.at[i]->kind, first->kind))
            list_push(isolation->run.arena, &alike, left.at[i]);
    if (isolation->run.options.together || !batch_needs_build(first->c)) return alike;
    size_t size = runner_batch_size(isolation->runner), batches = (alike.count + size - 1) / size;
    return slice(alike, 0, (alike.count + batches - 1) / batches);
}

static void learn(Runner *runner, size_t programs, double cpu_seconds) {
    double kept = pow(memory_of_a_program, (double)programs);
    runner->programs = (runner->programs + (double)programs) * kept;
    runner->cpu_seconds = (runner->cpu_seconds + cpu_seconds) * kept;
    runner->rebuilds *= kept;
    runner->deaths *= kept;
}

Status runner_run(Runner *runner, Arena *arena, const Trial *trials, size_t count, const RunOptions *options,
                  Outcome *outcomes, Error *error) {
    Session *session = &runner->session;
    if (runner_retired(runner))
        return fail(error, STATUS_SYSTEM,
                    "%s: a launch hung or failed on this GPU (%s), so it is no longer used; --keep-gpu goes on",
                    session->target->name, session->target->retirement->why);
    Isolation isolation = {
        {session, &runner->translator, arena, trials, outcomes, options ? *options : (RunOptions){0}, error},
        runner,
        0};
    double *timeout = &isolation.run.options.timeout;
    if (*timeout <= 0) *timeout = session->options.timeout > 0 ? session->options.timeout : DEFAULT_TIMEOUT;

    UnitList units = gather_units(&isolation.run, count);
    for (UnitList batch; (batch = next_batch(&isolation, units)).count;) {
        double start = runner_counts(runner).driver_cpu_seconds, rebuilds = runner->rebuilds, deaths = runner->deaths;
        Status status = run_to_verdicts(&isolation, batch, true);
        if (status == STATUS_SYSTEM && error) return fail(error, status, "%s: %s", session->target->name, error->text);
        TRY(status);
        /* A program that came alone is mostly the rerun of a failure, and says little about the cost of batches. */
        if (batch_needs_build(batch.at[0]->c) &&
            (batch.count > 1 || (units.count > 1 && runner_batch_size(runner) == 1))) {
            learn(runner, batch.count, runner_counts(runner).driver_cpu_seconds - start);
        } else {
            runner->rebuilds = rebuilds;
            runner->deaths = deaths;
        }
    }
    return STATUS_OK;
}
