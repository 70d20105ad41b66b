/* A failure's way to a finding:
 *
 *   sift     Most failures are a known bug again, and only count as its hits. That costs little.
 *   queue    The others wait, since there are more of them than there is time for.
 *   reduce   The most promising one is confirmed, reduced and experimented on, and goes to the tracker.
 *   report   The finding's case is run on every target, and its folder is written.
 *
 * An oracle that the user did not ask to test gets one finding for each verdict and signature, and none is reduced.
 * What is still queued at the end is stored as pending, and the next run tries it again before it sifts it. While there
 * are new cases to run, all this gets only a share of the threads and of the time. */
#pragma once

#include "fuzzer/campaign/campaign.h"
#include "fuzzer/campaign/queue.h"
#include "fuzzer/campaign/scheduler.h"
#include "fuzzer/campaign/tracker.h"
#include "fuzzer/campaign/trial.h"

/* Cases that failed on one target in an earlier run, or in another target's report. */
typedef struct {
    PendingList cases;
    bool rerunning;
} PendingCases;

typedef struct {
    Arena *arena;
    const CampaignOptions *options;
    TargetPool *pool;
    Tracker *tracker;
    RunRecord *run; /* gets the counts of failures, and the time that they took */

    Queue queue;
    PendingCases *pending;     /* for each target */
    bool changed;              /* since the queue and the pending cases were saved */
    unsigned jobs;             /* in flight */
    double promised_seconds;   /* to the reductions in flight */
    double refresh_seconds;    /* of the time for triage, what went to reports that were not current */
    double driver_cpu_seconds; /* of the workers that triage started for itself */
} Failures;

/* The caller has filled in the first five fields. */
void failures_open(Failures *failures);
void failures_close(Failures *failures);
Status failures_load(Failures *failures, Error *error);
Status failures_save(Failures *failures, Error *error);
void failures_count(const Failures *failures);

/* Holds one target's failures against its findings. Its three steps are part of another job's three steps. */
typedef struct {
    TargetState *target;
    Triage triage;
    KnownFindings known;
    FailureList failures;
    TrackedFinding **explainers; /* of each failure, or NULL */
    QueuedFailure **unexplained; /* likewise */
    bool compared;               /* with all of `known` */
    bool gpu_retired;
    double seconds;
} Sifting;

Sifting sifting_claim(const Failures *failures, Arena *arena, TargetState *target);
Status sifting_run(Sifting *sifting, Job *job, Runner *runner, FailureList found);
/* Does nothing if the sifting did not run. */
Status sifting_finish(const Sifting *sifting, Failures *failures, Error *error);

/* Takes the failure over. */
void failures_queue(Failures *failures, QueuedFailure *failure);

/* The case will run on that target, if it is under test, and be sifted if it fails. */
void failures_try_later(Failures *failures, Pending pending);

/* Whether the target is a GPU that was taken out of use while this case was reduced, so that it would be again. */
bool failures_has_harmed_gpu(const Failures *failures, const TargetState *target, const char *source);

/* Each claims a job, if there is one. `fuzzing` says that there are still new cases to make or to run. */
bool failures_claim_report(Failures *failures, Moment now, Job *job);
bool failures_claim_triage(Failures *failures, Moment now, bool fuzzing, Job *job);
