/* Takes one queued failure through triage, and hands the result to the tracker. */
#include "fuzzer/campaign/failures/jobs.h"

#include <math.h>

/* In seconds, in a timed run, for a launch that hangs or crashes. Each step costs a worker, and would hold up all other
 * failures. */
enum { LONGEST_SLOW_REDUCTION = 120 };

typedef struct {
    Failures *failures;
    QueuedFailure *failure;
    Triage triage;
    KnownFindings known;
    TargetState *target;
    TriageResult result;
    double driver_cpu_seconds;
    bool gpu_retired; /* during this job */
} ReductionJob;

static Status run_reduction(Job *job) {
    ReductionJob *reduction = job->data;
    Triage *triage = &reduction->triage;
    Failure failure = queued_failure_unpack(&job->arena, reduction->failure, &triage->limits);
    TRY(pool_borrow(reduction->target, &triage->runner, &job->error));
    bool was_retired = runner_retired(triage->runner);
    Status status =
        triage_failure(&job->arena, triage, reduction->known.findings, &failure, &reduction->result, &job->error);
    reduction->gpu_retired = !was_retired && runner_retired(triage->runner);
    return pool_give_back(reduction->target, triage->runner, status, &job->error);
}

/* Triage may have filed the finding under another target of the same driver. */
static TargetState *home_of(const ReductionJob *reduction) {
    TargetPool *pool = reduction->failures->pool;
    for (size_t i = 0; i < pool->count; i++)
        if (string_equal(pool->at[i].target->name, reduction->result.finding.target)) return &pool->at[i];
    return reduction->target;
}

static Status conclude(const ReductionJob *reduction, Error *error) {
    Failures *failures = reduction->failures;
    const QueuedFailure *failure = reduction->failure;
    const TriageResult *result = &reduction->result;
    if (result->answer == TRIAGE_UNCONFIRMED)
        return failure->refines ? STATUS_OK
                                : unconfirmed_keep(failures, reduction->target, failure->outcome.verdict,
                                                   failure->source, result->why, error);
    TriagedFailure triaged = {&result->finding, home_of(reduction), reduction->target->target, failure->outcome.detail,
                              failure->refines};
    if (result->answer == TRIAGE_NEW) return tracker_add(failures->tracker, &triaged, error);
    TrackedFinding *original = reduction->known.tracked.at[result->known];
    tracker_hit(original);
    if (failure->refines) return tracker_mark_duplicate(failures->tracker, failure->refines, original, error);
    failures->run->explained++;
    return result->finding.reduced ? tracker_relate(failures->tracker, original, &triaged, error) : STATUS_OK;
}

/* The failure leaves the queue, where it would harm the GPU again at the start of every run. What was confirmed before
 * the harm is still a finding, unless its own case does the harm. */
static Status abandon_reduction(const ReductionJob *reduction, bool is_reportable, Error *error) {
    Failures *failures = reduction->failures;
    QueuedFailure *failure = reduction->failure;
    const Finding *finding = &reduction->result.finding;
    queued_failure_set_source(failure, finding->c);
    Status status = unconfirmed_keep(failures, reduction->target, finding->verdict,
                                     failure->refines ? failure->refines->record->source : failure->source,
                                     "the GPU hung or faulted while cases made from this one ran", error);
    if (status == STATUS_OK && is_reportable && !retires_gpu(finding->verdict)) status = conclude(reduction, error);
    queue_remove(&failures->queue, failure);
    return status;
}

static bool is_stray_crash(const Outcome *outcome) {
    return outcome->verdict == VERDICT_CRASH && outcome->stage == STAGE_LAUNCH &&
           !signature_tells_cause(outcome->verdict, outcome->signature);
}

static bool is_first_of_kind(const ReductionJob *reduction) {
    const Finding *finding = &reduction->result.finding;
    const QueuedFailure *failure = reduction->failure;
    /* Confirming may have changed the symptom. */
    Outcome confirmed = {.verdict = finding->verdict, .signature = finding->signature, .stage = failure->outcome.stage};
    return !failure->covered && !tracker_may_wait(reduction->failures->tracker, reduction->target, &confirmed);
}

static Status finish_reduction(Job *job) {
    const ReductionJob *reduction = job->data;
    Failures *failures = reduction->failures;
    QueuedFailure *failure = reduction->failure;
    const Finding *finding = &reduction->result.finding;
    bool is_new = reduction->result.answer == TRIAGE_NEW, ended = job->status == STATUS_OK;
    failures_end_job(failures, job);
    failures->promised_seconds -= reduction->triage.seconds;
    failures->driver_cpu_seconds += reduction->driver_cpu_seconds;
    failure->taken = false;
    queue_charge(&failures->queue, failure, job->seconds, ended && is_new);

    /* Half reduced, a familiar kind of failure would look like a new bug. */
    bool cut_short =
        is_new && !finding->reduced && !reduction->triage.no_reduce && reduction->triage.seconds < LONGEST_REDUCTION;
    bool first_of_kind = is_new && finding->c && finding->id && is_first_of_kind(reduction);
    if (reduction->gpu_retired && finding->c)
        return abandon_reduction(reduction, first_of_kind || (ended && !cut_short), &job->error);
    if (ended ? cut_short && !first_of_kind : job->status != STATUS_INTERRUPTED || !first_of_kind) {
        /* The next run starts from as far as this one got. */
        failure->postponed = true;
        if (finding->c) queued_failure_set_source(failure, finding->c);
        return STATUS_OK;
    }
    Status status = conclude(reduction, &job->error);
    queue_remove(&failures->queue, failure);
    return status;
}

/* Filed under an oracle that is not under test, a bug of the user's driver would be listed apart. */
static bool may_file_under_newest(const TargetPool *pool, const Target *target) {
    const TargetState *oracle = &pool->at[0];
    return oracle->is_subject || oracle->target->driver != target->driver || oracle->target->release < target->release;
}

void claim_reduction(Failures *failures, QueuedFailure *failure, double seconds, Job *job) {
    const CampaignOptions *options = failures->options;
    TargetState *target = &failures->pool->at[failure->target];
    if (options->seconds > 0 && (failure->outcome.verdict == VERDICT_HANG || is_stray_crash(&failure->outcome)))
        seconds = fmin(seconds, LONGEST_SLOW_REDUCTION);
    Triage triage = failures_triage_on(failures, target);
    triage.batch_mates = queued_failure_batch_mates;
    triage.context = failure;
    triage.no_reduce |= seconds < SHORTEST_REDUCTION || target->record->set_aside;
    triage.seconds = fmax(seconds, SHORTEST_REDUCTION);
    triage.experiment_seconds = fmin(triage.seconds / 2, LONGEST_EXPERIMENTS);
    triage.targets = pool_targets_in_use(failures->pool, &job->arena);
    triage.prefer_newest = target->is_subject && may_file_under_newest(failures->pool, target->target);

    ReductionJob *reduction = NEW(&job->arena, ReductionJob);
    *reduction =
        (ReductionJob){.failures = failures,
                       .failure = failure,
                       .triage = triage,
                       .known = tracker_known(failures->tracker, &job->arena, target, 0, failure->refines != NULL),
                       .target = target};
    reduction->triage.driver_cpu_seconds = &reduction->driver_cpu_seconds;
    failure->taken = true;
    failures->promised_seconds += triage.seconds;
    failures_start_job(failures, job, reduction, run_reduction, finish_reduction);
    if (failure->covered) job->until = PHASE_CLOSING;
    job->activity = string_format(&job->arena, "%s %s on %s", triage.no_reduce ? "confirming" : "reducing",
                                  verdict_name(failure->outcome.verdict), target->target->name);
}
