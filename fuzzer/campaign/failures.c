/* How much time failures get, and which step of which failure is next. The steps are in failures/. */
#include "fuzzer/campaign/failures/jobs.h"

#include <math.h>

enum {
    OVERTIME = 10, /* seconds past the end of the run, for a kind of failure that no finding has */
    LONG_QUEUE = 16,
};
/* Of the time for triage, what reports that are not current may take while failures wait. */
static const double refresh_share = 1.0 / 3;

void failures_open(Failures *failures) {
    queue_start(&failures->queue, failures->arena, failures->pool->count);
    failures->pending = NEW_ARRAY(failures->arena, PendingCases, failures->pool->count);
}

void failures_close(Failures *failures) {
    queue_clear(&failures->queue);
}

void failures_count(const Failures *failures) {
    RunRecord *run = failures->run;
    run->dropped = failures->queue.dropped;
    run->queued = 0;
    for (size_t i = 0; i < failures->queue.count; i++) {
        const QueuedFailure *failure = failures->queue.at[i];
        run->queued += !failure->refines && failures->pool->at[failure->target].is_subject;
    }
    for (size_t i = 0; i < failures->pool->count; i++) run->queued += failures->pending[i].cases.count;
}

Triage failures_triage_on(const Failures *failures, const TargetState *target) {
    return (Triage){.runner_options = failures->pool->options.runner,
                    .limits = failures->options->read.limits,
                    .no_reduce = failures->options->no_reduce || !target->is_subject,
                    .timeout = pool_timeout(failures->pool, target)};
}

void failures_start_job(Failures *failures, Job *job, void *data, Status (*run)(Job *), Status (*finish)(Job *)) {
    failures->jobs++;
    job->data = data;
    job->run = run;
    job->finish = finish;
    job->until = PHASE_STOPPED;
}

void failures_end_job(Failures *failures, const Job *job) {
    failures->jobs--;
    failures->changed = true;
    failures->run->triage_seconds += job->seconds;
}

void failures_count_hit(Failures *failures, TrackedFinding *finding) {
    tracker_hit(finding);
    failures->run->explained++;
}

void failures_queue(Failures *failures, QueuedFailure *failure) {
    queue_add(&failures->queue, failure);
    failures->changed = true;
}

/* What to do next */

/* Of all the time. While many failures wait, more of them would only be dropped. */
static double triage_share(const Failures *failures) {
    return failures->queue.count >= LONG_QUEUE ? 0.75 : 0.5;
}

/* The seconds that a reduction may take if it starts now. */
static double allowance(const Failures *failures, Moment now, bool fuzzing, bool covered) {
    const CampaignOptions *options = failures->options;
    if (options->seconds <= 0) return LONGEST_REDUCTION;
    double left = options->seconds - now.seconds + (covered ? 0 : OVERTIME);
    double share = options->seconds * options->jobs * triage_share(failures) - failures->run->triage_seconds -
                   failures->promised_seconds;
    return fmin(fuzzing ? fmin(left, share) : left, LONGEST_REDUCTION);
}

/* Of an oracle that is not under test, a covered failure is taken no further. */
static void mark_covered(Failures *failures) {
    for (size_t i = failures->queue.count; i-- > 0;) {
        QueuedFailure *failure = failures->queue.at[i];
        const TargetState *target = &failures->pool->at[failure->target];
        TrackedFinding *finding = tracker_covering(failures->tracker, target, &failure->outcome);
        failure->covered = finding != NULL;
        if (!finding || target->is_subject || failure->taken) continue;
        if (!finding->record->reduced) failures_count_hit(failures, finding);
        queue_remove(&failures->queue, failure);
    }
}

static QueuedFailure *choose_failure(const Failures *failures, Moment now, bool fuzzing) {
    QueueChoice choice = {.most_charged = fuzzing ? failures->run->fuzzing_seconds : INFINITY};
    double useful = failures->options->no_reduce ? 0 : USEFUL_REDUCTION;
    if (now.phase == PHASE_WORKING && allowance(failures, now, fuzzing, true) > useful)
        choice.targets = pool_in_use(failures->pool);
    bool new_kinds = !fuzzing || allowance(failures, now, fuzzing, false) > useful;
    for (size_t i = 0; i < failures->pool->count && new_kinds; i++)
        if (!failures->pool->at[i].unreachable) choice.targets_if_new |= TARGET_BIT(i);
    return queue_choose(&failures->queue, choice);
}

bool failures_claim_report(Failures *failures, Moment now, Job *job) {
    return claim_missing_report(failures, allowance(failures, now, false, false), job);
}

bool failures_claim_triage(Failures *failures, Moment now, bool fuzzing, Job *job) {
    const RunRecord *run = failures->run;
    mark_covered(failures);
    double share = triage_share(failures);
    bool has_had_its_share = failures->jobs >= share * failures->options->jobs ||
                             run->triage_seconds >= share * (run->triage_seconds + run->fuzzing_seconds);
    if (fuzzing && has_had_its_share) return false;
    if (now.phase == PHASE_WORKING && claim_rerun(failures, job)) return true;

    QueuedFailure *failure = choose_failure(failures, now, fuzzing);
    bool may_refresh =
        !failure || (failure->covered && failures->refresh_seconds < refresh_share * run->triage_seconds);
    if (may_refresh && now.phase == PHASE_WORKING &&
        claim_refresh(failures, allowance(failures, now, fuzzing, true), job))
        return true;
    if (!failure) return false;
    TargetState *target = &failures->pool->at[failure->target];
    if (failure->generation != failures->tracker->generation && !failure->refines && target->is_subject)
        claim_resifting(failures, target, job);
    else
        claim_reduction(failures, failure, allowance(failures, now, fuzzing, failure->covered), job);
    return true;
}
