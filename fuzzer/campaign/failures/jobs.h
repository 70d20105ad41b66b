/* What the steps in this folder share. failures.c decides which of them is next. */
#pragma once

#include "fuzzer/campaign/failures.h"

/* In seconds. */
enum {
    LONGEST_REDUCTION = 300,
    USEFUL_REDUCTION = 10, /* with less, a failure of a familiar kind is left to the next run */
    SHORTEST_REDUCTION = 2,
    LONGEST_EXPERIMENTS = 60, /* on one finding */
};

Triage failures_triage_on(const Failures *failures, const TargetState *target);
void failures_start_job(Failures *failures, Job *job, void *data, Status (*run)(Job *), Status (*finish)(Job *));
void failures_end_job(Failures *failures, const Job *job);
void failures_count_hit(Failures *failures, TrackedFinding *finding);

/* Keeps a case in DIR/unconfirmed/, and tells the user why. */
Status unconfirmed_keep(Failures *failures, const TargetState *target, Verdict verdict, const char *source,
                        const char *why, Error *error);
bool retires_gpu(Verdict verdict);

/* Each makes a job of one step, unless it returns false. `seconds` is what the step may take. */
void claim_resifting(Failures *failures, TargetState *target, Job *job);
bool claim_rerun(Failures *failures, Job *job);
void claim_reduction(Failures *failures, QueuedFailure *failure, double seconds, Job *job);
bool claim_missing_report(Failures *failures, double seconds, Job *job);
bool claim_refresh(Failures *failures, double seconds, Job *job);
