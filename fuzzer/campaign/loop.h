/* The fuzzing loop: the jobs that make new cases and run them, and the order in which all jobs are taken. */
#pragma once

#include "fuzzer/campaign/failures.h"
#include "fuzzer/campaign/replay.h"
#include "fuzzer/campaign/stream.h"
#include "fuzzer/campaign/window.h"

typedef struct {
    const CampaignOptions *options;
    TargetPool *pool;
    Failures *failures;
    Replay *replay;
    Store *store;
    RunRecord *run; /* gets the generator's counts, and the time that new cases took */

    Stream stream; /* it has no generator in a campaign that only replays */
    Window window;
    bool making;                   /* a job has the stream */
    MutationCounts *counts_before; /* of earlier runs */
    double corpus_saved_at;
} Loop;

/* The caller has filled in the first six fields. The stream goes on from where `earlier` runs left it. */
Status loop_open(Loop *loop, Arena *arena, RunRecords earlier, Error *error);
/* Asks a feed for more. */
Status loop_poll(Loop *loop, Error *error);
/* Whether a feed may bring more. */
bool loop_awaits_feed(const Loop *loop);
/* Whether there are new cases to make or to run, and a target to run them on. */
bool loop_has_cases(const Loop *loop);
/* The most urgent job, if there is one. */
bool loop_claim(Loop *loop, Moment now, Job *job);
/* Once no job runs: learns from the last cases, and saves the corpus. */
Status loop_finish(Loop *loop, Error *error);
void loop_close(Loop *loop);
