/* What the parts of a running campaign share.
 *
 * One lock guards all of it, and every function here is called with that lock held. A thread looks for a step that has
 * work, claims the work, and lets go of the lock only around the slow part: between hand_leave() and hand_return(). */
#pragma once

#include "core/base/thread.h"
#include "fuzzer/campaign/queue.h"
#include "fuzzer/campaign/stream.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/store/store.h"

#include <stdatomic.h>

typedef struct Campaign Campaign;

typedef enum {
    PHASE_WORKING,
    PHASE_CLOSING, /* the time is up: only failures of a kind that no finding has yet are still seen to */
    PHASE_STOPPED,
} Phase;

/* One of the campaign's threads. */
typedef struct {
    Campaign *campaign;
    Thread thread;
    Arena arena; /* emptied after each step */
    Error error;
    Phase until;          /* the phase that cuts its slow work short */
    bool away;            /* without the lock */
    double left_at;       /* when it last let go of the lock */
    const char *activity; /* in `arena`, or NULL */
} Hand;

typedef struct {
    Runner *runner;
    double counted_cpu_seconds;
    bool lent;
} PooledRunner;

/* A device in a campaign: its runners, which threads borrow, and its health. */
typedef struct {
    size_t index;
    const Target *target;
    DeviceRecord *record;
    LIST(PooledRunner) runners;
    size_t batch_size;
    unsigned batches; /* in flight */

    bool proven;     /* its last batch neither hung nor crawled */
    unsigned stalls; /* batches that did */
    double stalled_seconds;
    double seconds, cases; /* of all its batches */
    unsigned errors;       /* in a row */
    bool unreachable;      /* set aside, and no use even to confirm a failure */

    bool findings_tried;   /* the other devices' findings have been run on it */
    PendingList leftovers; /* cases that failed on it in an earlier run, or in another device's report */
    bool rerunning;        /* its leftovers */
} Station;

/* A finding of the folder, with what this run knows of it. */
struct Known {
    FindingRecord *record;
    const Packed *c;     /* NULL if the case is no longer admitted */
    Station *station;    /* NULL if its device is not in this run */
    uint64_t generation; /* from which it has explained failures */
    uint64_t hits, saved_hits;
    bool replay_due, report_due;
    bool reporting; /* a thread is writing its folder */
};
typedef LIST(Known *) KnownList;

enum { MOST_LINES_COUNTED = 4096 };

struct Campaign {
    Arena *arena;
    const CampaignOptions *options;
    Store *store;
    RunRecord run;
    Station *stations;
    size_t station_count;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    _Atomic Phase phase;
    Hand *hands;
    unsigned away;  /* threads in slow work */
    bool done;      /* no step has work, and none can come */
    Status failure; /* what stopped the campaign */
    Error *error;
    double started; /* by clock_now() */

    Stream stream;
    bool making; /* a thread has the stream */
    LIST(Epoch *) epochs;
    MutationCounts *counts_before;
    double corpus_saved_at;
    uint32_t cases_by_lines[MOST_LINES_COUNTED];
    unsigned sample_halvings;
    double shown_at, saved_at, pages_written_at, closing_at; /* by campaign_seconds() */

    KnownList known;
    uint64_t generation; /* goes up with each finding that is new or back */
    unsigned replaying;
    double replay_seconds;
    Queue queue;
    bool queue_changed;
    unsigned examining;
    double promised_seconds; /* to the reductions in flight */
};

/* hands.c */
/* Runs the threads until the work is done or stopped, and calls `tick` a few times a second. */
void hands_work(Campaign *campaign, void (*tick)(Campaign *campaign));
void hand_leave(Hand *hand, Phase until);
/* Returns how many seconds it was away. */
double hand_return(Hand *hand);
/* Whether the calling thread should cut its slow work short. It needs no lock. */
bool hand_must_stop(void);
double campaign_seconds(const Campaign *campaign);
void campaign_note(Campaign *campaign, const char *format, ...) PRINTF_LIKE(2);
/* Stops the campaign unless `status` is good. Returns whether it is. */
bool campaign_require(Campaign *campaign, Status status, const Error *error);

/* station.c */
void stations_start(Campaign *campaign);
void stations_close(Campaign *campaign);
/* NULL if the station had to be set aside. */
Runner *station_borrow(Hand *hand, Station *station);
/* `status` is what the runner's last use gave, with its text in the hand's error. */
void station_give_back(Hand *hand, Station *station, Runner *runner, Status status);
void station_set_aside(Campaign *campaign, Station *station, const char *why);
void station_note_batch(Campaign *campaign, Station *station, size_t cases, double seconds, bool hung);
bool station_takes_batch(const Campaign *campaign, const Station *station);
/* The devices that are not set aside. */
DeviceSet stations_in_use(const Campaign *campaign);
/* Those of them that a case waits for. */
DeviceSet stations_awaited(const Campaign *campaign);
/* Whether any of the devices under test is left. */
bool stations_remain(const Campaign *campaign);

/* The steps, each of which returns whether it had work. */
bool step_replay(Hand *hand);    /* replay.c */
bool step_leftovers(Hand *hand); /* leftovers.c */
bool step_report(Hand *hand);    /* reports.c */
bool step_examine(Hand *hand);   /* examine.c */
bool step_make(Hand *hand);      /* epochs.c */
bool step_compare(Hand *hand);   /* compare.c */

/* epochs.c */
/* Counts the cases that no device is waited for any more. */
void epochs_settle(Campaign *campaign);
/* No case is left to make or to run. */
bool epochs_are_over(const Campaign *campaign);
/* At the end of a job on it. */
void epoch_release(const Campaign *campaign, Epoch *epoch);
/* Learns from the last ones, and saves the corpus. */
void epochs_finish(Campaign *campaign);

/* known.c */
Status known_load(Campaign *campaign, Error *error);
/* The station's findings that fail, from those after a generation on. `owners` gets the Known of each. */
FindingList known_findings(Hand *hand, const Station *station, uint64_t after, bool reduced_only, KnownList *owners);
bool known_covers(const Campaign *campaign, const Suspect *suspect);
/* Waiting suspects are to be held against it. */
void known_explains_anew(Campaign *campaign, Known *known);
void known_hit(Known *known);
/* It has just been seen to fail, on today's driver. */
void known_fails(Campaign *campaign, Known *known);
void known_passes(Campaign *campaign, Known *known);
void known_add(Campaign *campaign, Station *station, const Finding *finding, const Suspect *suspect);
void known_is_duplicate(Campaign *campaign, Known *known, const Known *original);
void known_save(Campaign *campaign, const Known *known);

/* kin.c */
/* Whether the finding is of this device, or of another version of its driver and fails here alike. */
bool kin_shares(const Known *known, const Station *station);
/* Renames a new finding for the newest version of its driver that fails it, and returns that version's station.
 * It lets go of the lock meanwhile. */
Station *kin_file(Hand *hand, Station *station, Finding *finding);
/* Once it is known where else a finding fails. */
void kin_pass_on(Campaign *campaign, Known *known);

/* replay.c */
/* Gives each finding its station, and marks those to replay. */
Status replay_plan(Campaign *campaign, Error *error);
bool replay_is_over(const Campaign *campaign);

/* failures.c */
typedef LIST(Failure) FailureList;
/* Counts the failures that a finding explains, and queues the others. It lets go of the lock meanwhile. */
Status failures_sift(Hand *hand, Station *station, Runner *runner, FailureList failures);
void failures_keep_unconfirmed(Hand *hand, const Suspect *suspect, const char *why);
void failures_queue(Campaign *campaign, Suspect *suspect);
/* Holds the station's suspects against findings that came after them. */
void failures_sift_again(Hand *hand, Station *station);
/* As in RunOptions. */
double campaign_timeout(const Campaign *campaign, const Runner *runner);
Triage campaign_triage(const Campaign *campaign, Runner *runner);

/* leftovers.c */
Status leftovers_load(Campaign *campaign, Error *error);
/* With the queue's suspects, if either has changed. */
Status leftovers_save(Campaign *campaign, Error *error);

/* examine.c */
/* Whether triage may have another thread. */
bool examine_has_time(const Campaign *campaign);

/* ledger.c */
/* Brings the run's figures up to date. */
void ledger_update(Campaign *campaign);
/* Copies the generator's counts; for the thread that has the stream. */
void ledger_count_stream(Campaign *campaign);
void ledger_sample(Campaign *campaign, bool last);
/* Saves the run, its hits and its queue. */
Status ledger_save(Campaign *campaign, Error *error);
