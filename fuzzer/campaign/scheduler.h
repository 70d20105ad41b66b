/* Runs jobs on several threads. A job has three steps: it is claimed under the scheduler's lock, run without the lock,
 * and finished under the lock again. No other file touches that lock. So a part of the campaign may use its state
 * freely when it claims or finishes a job, and a running job uses only what it was given when it was claimed. */
#pragma once

#include "core/base/arena.h"
#include "core/base/limits.h"

#include <stdbool.h>

typedef enum {
    PHASE_WORKING,
    PHASE_CLOSING, /* the time is up: only failures of a kind that no finding has yet are still dealt with */
    PHASE_STOPPED,
} Phase;

/* When a job is claimed. */
typedef struct {
    Phase phase;
    double seconds; /* since the run began */
} Moment;

typedef struct Job Job;
struct Job {
    Arena arena; /* emptied after each job */
    Error error;

    /* Whoever claims it sets these: */
    Status (*run)(Job *job);
    Status (*finish)(Job *job); /* an error stops the scheduler */
    void *data;
    Phase until;          /* the phase that cuts `run` short; `run` may move it */
    const char *activity; /* for the status line, or NULL */

    /* What `run` returned, and how long it took. If memory ran out, the scheduler stops without calling `finish`. */
    Status status;
    double seconds;
};

/* All of the functions are called under the lock. */
typedef struct {
    unsigned threads;
    const Limits *limits; /* they decide the size of a thread's stack */
    double started;       /* by clock_now() */
    /* Fills in the most urgent job. False if there is none at present. */
    bool (*claim)(void *context, Moment now, Job *job);
    /* Called a few times a second with the activity of some job, or "". It may advance now->phase. */
    Status (*tick)(void *context, Moment *now, const char *activity, Error *error);
    /* Whether a tick may yet bring jobs. */
    bool (*expects_jobs)(void *context);
    void *context;
} Schedule;

/* Returns once no job is running, can be claimed or is expected. The status is the first error of a `finish` or a
 * `tick`. */
Status scheduler_run(const Schedule *schedule, Error *error);
/* Whether the calling thread's job should stop running. False outside a job. */
bool job_must_stop(void);
