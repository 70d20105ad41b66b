/* The folder's findings during a run, and their changes of state: new, still failing, fixed, back again.
 * A finding's case is on disk and in the store before anyone is told of it. */
#pragma once

#include "fuzzer/campaign/pool.h"
#include "fuzzer/store/store.h"
#include "fuzzer/triage/facts.h"

typedef struct TrackedFinding TrackedFinding;
struct TrackedFinding {
    FindingRecord *record;
    const Packed *c;     /* NULL if the case is no longer admitted */
    TargetState *target; /* NULL if its target is not in this run */
    uint64_t generation; /* from which it has explained failures */
    uint64_t hits, saved_hits;
    const Outcome *outcome; /* enough of its failure in this run to tell whether another is alike; or NULL */
    bool replay_due;
    bool report_due;  /* its report is missing */
    bool refresh_due; /* its report is there, but not current */
    bool reporting;   /* a job is writing its folder */
};
typedef LIST(TrackedFinding *) TrackedFindings;

typedef struct {
    Arena *arena;
    Store *store;
    RunRecord *run; /* gets the counts of findings */
    const Limits *limits;
    const Observer *observer;
    TrackedFindings findings;
    uint64_t generation; /* goes up with each finding that is new or back */
} Tracker;

/* The findings that may explain a failure on one target, copied for a running job. */
typedef struct {
    FindingList findings;
    TrackedFindings tracked; /* in the same order */
    uint64_t generation;
} KnownFindings;

/* The caller has filled in the tracker's first five fields. */
Status tracker_load(Tracker *tracker, Error *error);
Status tracker_save(Tracker *tracker, const TrackedFinding *finding, Error *error);
/* Saves the findings that have had hits since the last call. */
Status tracker_save_hits(Tracker *tracker, Error *error);
/* Takes in the marks that a user has made since the run began. */
Status tracker_read_marks(Tracker *tracker, Error *error);
/* The last thing that a run does: if it is killed before, its news is still news to the next run. It leaves out
 * the findings that were last checked before `since`. */
Status tracker_announce(Tracker *tracker, int64_t since, Error *error);
void tracker_count(const Tracker *tracker);

/* Only those from after a generation, if `after` is not 0. */
KnownFindings tracker_known(const Tracker *tracker, Arena *arena, const TargetState *target, uint64_t after,
                            bool reduced_only);
/* A finding that fails on the target with this outcome's verdict and signature, or NULL. */
TrackedFinding *tracker_covering(const Tracker *tracker, const TargetState *target, const Outcome *outcome);
/* Whether such a failure may wait for its reduction in a later run, and need not become a finding as it is. */
bool tracker_may_wait(const Tracker *tracker, const TargetState *target, const Outcome *outcome);

void tracker_hit(TrackedFinding *finding);
/* It has just been seen to fail, or to pass, on today's driver. */
Status tracker_fails(Tracker *tracker, TrackedFinding *finding, Error *error);
Status tracker_passes(Tracker *tracker, TrackedFinding *finding, Error *error);

/* The finding's case gave this on another target. */
void tracker_note_verdict(Tracker *tracker, TrackedFinding *finding, TargetVerdict on);
/* Takes in what was gathered for its report. */
void tracker_take_facts(Tracker *tracker, TrackedFinding *finding, const Facts *facts);
/* Makes `files` the finding's folder. Whatever the user has added or edited there stays. */
Status tracker_write_files(Tracker *tracker, const TrackedFinding *finding, StoreFiles files, Error *error);

/* What triage made of a failure. */
typedef struct {
    const Finding *finding;
    TargetState *target;     /* that it is replayed on */
    const Target *failed_on; /* that one, or another target of its driver */
    const char *detail;
    TrackedFinding *refines; /* the unreduced finding that it was made from, or NULL */
} TriagedFailure;

/* Adds a finding, or brings the same one up to date. */
Status tracker_add(Tracker *tracker, const TriagedFailure *triaged, Error *error);
/* Keeps a reduced case with the finding that it was taken for. */
Status tracker_relate(Tracker *tracker, TrackedFinding *finding, const TriagedFailure *triaged, Error *error);
/* The finding has been reported, so it stays; a mark keeps it out of the way. */
Status tracker_mark_duplicate(Tracker *tracker, TrackedFinding *finding, const TrackedFinding *original, Error *error);
