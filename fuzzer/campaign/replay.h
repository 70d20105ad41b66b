/* Tries the folder's findings on today's drivers: each on its own target, which decides its state, and all of them on
 * each other target. A finding whose target is absent, or skips it, keeps its state. Every verdict that is recorded was
 * seen in a fresh worker. */
#pragma once

#include "fuzzer/campaign/failures.h"

typedef struct {
    const CampaignOptions *options;
    TargetPool *pool;
    Tracker *tracker;
    Failures *failures; /* gets the findings that are yet to be reduced, and cases that fail in another way */
    RunRecord *run;     /* gets the count of findings that were not replayed */

    bool resumes;      /* it takes up the replay of a run that was killed */
    TargetSet crossed; /* the targets on which the other targets' findings have run */
    unsigned jobs;     /* in flight, that decide a finding's state */
    double seconds;
    size_t other_failures; /* cases that failed in a way that no finding has */
} Replay;

/* Gives each finding its target, marks those to replay, and restores the case of any whose files are gone. The caller
 * has filled in the first five fields. */
Status replay_plan(Replay *replay, RunRecords earlier, Error *error);
bool replay_claim(Replay *replay, Moment now, Job *job);
/* Whether the state of every finding is as well known as it will get. */
bool replay_is_over(const Replay *replay, Moment now);

/* How many passes in a row it takes to call a finding fixed that failed `failures` times in `runs`. */
unsigned replay_attempts(unsigned failures, unsigned runs);
/* The index of the target that `name` would be after an upgrade: the lowest later version of the same driver, as
 * pocl7 is to pocl6. SIZE_MAX if there is none. */
size_t replay_successor(TargetList targets, const char *name);
