/* Sorts failures into hits of known findings and the rest. */
#include "core/base/clock.h"
#include "fuzzer/campaign/failures/jobs.h"

Sifting sifting_claim(const Failures *failures, Arena *arena, TargetState *target) {
    Sifting sifting = {.target = target, .triage = failures_triage_on(failures, target)};
    if (target->is_subject) sifting.known = tracker_known(failures->tracker, arena, target, 0, false);
    return sifting;
}

static Status find_explainers(Sifting *sifting, Job *job, Runner *runner, FailureList found) {
    sifting->failures = found;
    sifting->explainers = NEW_ARRAY(&job->arena, TrackedFinding *, found.count);
    sifting->triage.runner = runner;
    sifting->gpu_retired = runner_retired(runner);
    if (sifting->known.findings.count > 0 && !sifting->gpu_retired) {
        size_t *explained = NEW_ARRAY(&job->arena, size_t, found.count);
        TRY(triage_recognise(&job->arena, &sifting->triage, sifting->known.findings, found.at, found.count, explained,
                             &job->error));
        for (size_t i = 0; i < found.count; i++)
            if (explained[i] != SIZE_MAX) sifting->explainers[i] = sifting->known.tracked.at[explained[i]];
    }
    sifting->compared = true;
    return STATUS_OK;
}

Status sifting_run(Sifting *sifting, Job *job, Runner *runner, FailureList found) {
    double started = clock_now();
    job->until = PHASE_STOPPED;
    Status status = find_explainers(sifting, job, runner, found);
    sifting->unexplained = NEW_ARRAY(&job->arena, QueuedFailure *, found.count);
    for (size_t i = 0; i < found.count; i++)
        if (!sifting->explainers[i]) sifting->unexplained[i] = queued_failure_new(sifting->target->index, &found.at[i]);
    sifting->seconds = clock_now() - started;
    return status;
}

Status sifting_finish(const Sifting *sifting, Failures *failures, Error *error) {
    Status status = STATUS_OK;
    for (size_t i = 0; i < sifting->failures.count; i++) {
        QueuedFailure *failure = sifting->unexplained[i];
        Verdict verdict = sifting->failures.at[i].outcome.verdict;
        if (!failure) {
            failures_count_hit(failures, sifting->explainers[i]);
        } else if (sifting->gpu_retired && retires_gpu(verdict)) {
            /* In the queue, it would harm the GPU again at the start of every run. */
            if (status == STATUS_OK)
                status = unconfirmed_keep(failures, sifting->target, verdict, failure->source,
                                          "a GPU that has hung or faulted is not tried again", error);
            queued_failure_free(failure);
        } else {
            failure->generation = sifting->compared ? sifting->known.generation : 0;
            failures_queue(failures, failure);
        }
    }
    return status;
}

/* Holds a target's queued failures against the findings that came after them. */
typedef struct {
    Failures *failures;
    Sifting sifting;
    LIST(QueuedFailure *) stale;
} Resifting;

static Status run_resifting(Job *job) {
    Resifting *resifting = job->data;
    Sifting *sifting = &resifting->sifting;
    FailureList found = {0};
    for (size_t i = 0; i < resifting->stale.count; i++)
        list_push(&job->arena, &found,
                  queued_failure_unpack(&job->arena, resifting->stale.at[i], &sifting->triage.limits));
    Runner *runner;
    TRY(pool_borrow(sifting->target, &runner, &job->error));
    return pool_give_back(sifting->target, runner, find_explainers(sifting, job, runner, found), &job->error);
}

static Status finish_resifting(Job *job) {
    Resifting *resifting = job->data;
    const Sifting *sifting = &resifting->sifting;
    failures_end_job(resifting->failures, job);
    for (size_t i = 0; i < resifting->stale.count; i++) {
        QueuedFailure *failure = resifting->stale.at[i];
        failure->taken = false;
        if (!sifting->compared) continue;
        failure->generation = sifting->known.generation;
        if (!sifting->explainers[i]) continue;
        failures_count_hit(resifting->failures, sifting->explainers[i]);
        queue_remove(&resifting->failures->queue, failure);
    }
    return STATUS_OK;
}

void claim_resifting(Failures *failures, TargetState *target, Job *job) {
    Resifting *resifting = NEW(&job->arena, Resifting);
    uint64_t newest = failures->tracker->generation, oldest = newest;
    for (size_t i = 0; i < failures->queue.count; i++) {
        QueuedFailure *failure = failures->queue.at[i];
        if (failure->target != target->index || failure->taken || failure->refines) continue;
        if (failure->generation == newest) continue;
        if (failure->generation < oldest) oldest = failure->generation;
        failure->taken = true;
        list_push(&job->arena, &resifting->stale, failure);
    }
    resifting->failures = failures;
    resifting->sifting = (Sifting){.target = target,
                                   .triage = failures_triage_on(failures, target),
                                   .known = tracker_known(failures->tracker, &job->arena, target, oldest, false)};
    failures_start_job(failures, job, resifting, run_resifting, finish_resifting);
}
