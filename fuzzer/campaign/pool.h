/* A campaign's targets: the runners that jobs borrow, and each target's health. A target has only as many workers as
 * ever ran on it at once. One that hangs or crawls is first kept to one thread, then no longer waited for, and rests
 * whenever its stalls have taken more than their share of the time. One that cannot be used at all is set aside. */
#pragma once

#include "fuzzer/campaign/observer.h"

enum { MAX_TARGETS = 64 };

/* A bit for each target, by its place in the campaign's list. The oracle is the first. */
typedef uint64_t TargetSet;
#define TARGET_BIT(index) ((TargetSet)1 << (index))

typedef struct Lending Lending;

typedef struct {
    size_t index; /* SIZE_MAX for a target that only replays findings */
    const Target *target;
    bool is_subject; /* false for an oracle that the user did not ask to test */
    TargetRecord *record;
    Lending *lending;
    size_t batch_size;
    unsigned batches; /* in flight */

    bool proven;     /* its last batch neither hung nor crawled */
    unsigned stalls; /* batches that did */
    double stalled_seconds;
    double seconds, cases; /* of all its batches */
    bool unreachable;      /* set aside, and no use even to confirm a failure */
} TargetState;

typedef struct {
    TargetList targets;
    RunnerOptions runner;
    unsigned threads;
    bool waits_for_slow_targets; /* so that the run repeats */
    const Observer *observer;
} PoolOptions;

typedef struct {
    Arena *arena;
    PoolOptions options;
    const RunRecord *run;
    TargetState *at;
    size_t count;
    LIST(TargetState *) replay_only;
} TargetPool;

/* Adds a record of each target to `run`, and keeps it up to date. */
void pool_open(TargetPool *pool, Arena *arena, PoolOptions options, RunRecord *run);
/* A target that runs no new cases, and that no TargetSet has. */
TargetState *pool_add_replay_only(TargetPool *pool, const Target *target, bool is_subject);
void pool_close(TargetPool *pool);

/* These two are for running jobs, and any number of threads may call them at once. A thread holds at most one runner
 * of each target. */
Status pool_borrow(TargetState *target, Runner **out, Error *error);
/* `status` and `error` are those of the runner's last use. Returns `status`. */
Status pool_give_back(TargetState *target, Runner *runner, Status status, const Error *error);

/* Takes in what became of the runners that were given back: their CPU time, and errors that set a target aside. */
void pool_review(TargetPool *pool);
void pool_set_aside(TargetPool *pool, TargetState *target, const char *why);
void pool_note_batch(TargetPool *pool, TargetState *target, size_t cases, double seconds, bool hung);

/* The targets that are not set aside. */
TargetSet pool_in_use(const TargetPool *pool);
TargetList pool_targets_in_use(const TargetPool *pool, Arena *arena);
/* The targets that must finish a case before it counts. */
TargetSet pool_awaited(const TargetPool *pool);
/* The targets that may start a batch of new cases now. */
TargetSet pool_ready(const TargetPool *pool);
/* Whether any of the targets under test is still in use. */
bool pool_has_subject(const TargetPool *pool);
/* For RunOptions.timeout, when new cases run. */
double pool_timeout(const TargetPool *pool, const TargetState *target);
