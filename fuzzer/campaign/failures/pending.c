/* Cases that failed in an earlier run, or in another target's report. They run again before they are sifted. */
#include "fuzzer/campaign/failures/jobs.h"

void failures_try_later(Failures *failures, Pending pending) {
    for (size_t t = 0; t < failures->pool->count; t++) {
        const TargetState *target = &failures->pool->at[t];
        if (target->is_subject && string_equal(target->target->name, pending.target))
            list_push(failures->arena, &failures->pending[t].cases, pending);
    }
}

Status failures_load(Failures *failures, Error *error) {
    PendingList stored;
    TRY(store_pending(failures->tracker->store, failures->arena, &stored, error));
    for (size_t t = 0; t < failures->pool->count; t++) {
        PendingList *cases = &failures->pending[t].cases;
        for (size_t i = 0; i < stored.count && cases->count < QUEUE_CAPACITY && failures->pool->at[t].is_subject; i++)
            if (string_equal(stored.at[i].target, failures->pool->at[t].target->name))
                list_push(failures->arena, cases, stored.at[i]);
    }
    return STATUS_OK;
}

Status failures_save(Failures *failures, Error *error) {
    Store *store = failures->tracker->store;
    for (size_t t = 0; t < failures->pool->count && failures->changed; t++) {
        const char *target = failures->pool->at[t].target->name;
        if (!failures->pool->at[t].is_subject) continue;
        TRY(store_clear_pending(store, target, error));
        for (size_t i = 0; i < failures->pending[t].cases.count; i++)
            TRY(store_add_pending(store, failures->pending[t].cases.at[i], error));
        for (size_t i = 0; i < failures->queue.count; i++) {
            const QueuedFailure *failure = failures->queue.at[i];
            if (failure->target == t && !failure->refines)
                TRY(store_add_pending(store, (Pending){target, failure->source}, error));
        }
    }
    failures->changed = false;
    return STATUS_OK;
}

typedef struct {
    Failures *failures;
    Sifting sifting;
    PendingList cases; /* more may come meanwhile, behind these */
    bool ran;
} Rerun;

static Status rerun_on(Job *job, Rerun *rerun, Runner *runner) {
    const Triage *triage = &rerun->sifting.triage;
    TrialList trials = {0};
    for (size_t i = 0; i < rerun->cases.count; i++) {
        Trial trial;
        if (trial_from_source(&job->arena, rerun->cases.at[i].source, &triage->limits, &trial))
            list_push(&job->arena, &trials, trial);
    }
    Outcome *outcomes = NEW_ARRAY(&job->arena, Outcome, trials.count);
    TRY(runner_run(runner, &job->arena, trials.at, trials.count, &(RunOptions){.timeout = triage->timeout}, outcomes,
                   &job->error));
    rerun->ran = true;
    FailureList found = {0};
    for (size_t i = 0; i < trials.count; i++)
        if (verdict_is_failure(outcomes[i].verdict))
            list_push(&job->arena, &found, (Failure){trials.at[i], outcomes[i]});
    return sifting_run(&rerun->sifting, job, runner, found);
}

static Status run_rerun(Job *job) {
    Rerun *rerun = job->data;
    Runner *runner;
    TRY(pool_borrow(rerun->sifting.target, &runner, &job->error));
    return pool_give_back(rerun->sifting.target, runner, rerun_on(job, rerun, runner), &job->error);
}

static Status finish_rerun(Job *job) {
    Rerun *rerun = job->data;
    PendingCases *pending = &rerun->failures->pending[rerun->sifting.target->index];
    failures_end_job(rerun->failures, job);
    pending->rerunning = false;
    for (size_t i = 0; i < rerun->cases.count && rerun->ran; i++) list_remove(&pending->cases, 0);
    return sifting_finish(&rerun->sifting, rerun->failures, &job->error);
}

bool claim_rerun(Failures *failures, Job *job) {
    for (size_t i = 0; i < failures->pool->count; i++) {
        TargetState *target = &failures->pool->at[i];
        PendingCases *pending = &failures->pending[i];
        if (pending->cases.count == 0 || pending->rerunning || target->record->set_aside) continue;
        Rerun *rerun = NEW(&job->arena, Rerun);
        *rerun = (Rerun){failures, sifting_claim(failures, &job->arena, target), pending->cases, false};
        pending->rerunning = true;
        failures_start_job(failures, job, rerun, run_rerun, finish_rerun);
        job->until = PHASE_CLOSING;
        job->activity = string_format(&job->arena, "rerunning earlier failures on %s", target->target->name);
        return true;
    }
    return false;
}
