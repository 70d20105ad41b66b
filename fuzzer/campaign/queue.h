/* The failures that wait to be reduced. There are always more than there is time for, so the queue is bounded and
 * chooses. Failures of one target and verdict make a group. The group whose findings have come cheapest goes first, and
 * within a group the small and unusual failures do. */
#pragma once

#include "fuzzer/campaign/pool.h"
#include "fuzzer/triage/triage.h"

enum { QUEUE_CAPACITY = 96, QUEUE_ALIKE = 32, QUEUE_BYTES = 64 << 20, GROUP_MEMORY = 16, SKETCH_WORDS = 64 };

/* A set of features, each as one bit of a fixed number. */
typedef struct {
    uint64_t words[SKETCH_WORDS];
} Sketch;

/* A failure that no finding explains, copied out of its batch. It may wait for hours, so it keeps its cases packed and
 * no check. */
typedef struct {
    Arena arena; /* it lives in it */
    size_t target;
    Packed c;
    Outcome outcome;    /* its verdict, stage, signature and detail alone */
    Packed batch_mates; /* the text of each case in its batch */
    const char *source; /* what the next run gets, if this one has no time */
    uint64_t program;   /* its hash */
    size_t size;        /* in nodes */
    size_t bytes;       /* of memory, once it is unpacked and checked */
    Sketch sketch;

    double likeness;                /* 0 to 1: to the nearest case that has been reduced */
    uint64_t generation;            /* of the findings that it has been held against */
    bool covered;                   /* a finding has its target, verdict and signature */
    bool taken;                     /* by a job */
    bool postponed;                 /* to the next run */
    struct TrackedFinding *refines; /* the unreduced finding whose case this is, or NULL */
} QueuedFailure;

/* The failure's check has a trace. */
QueuedFailure *queued_failure_new(size_t target, const Failure *failure);
void queued_failure_free(QueuedFailure *queued);
/* It comes without results and batch mates. */
Failure queued_failure_unpack(Arena *arena, const QueuedFailure *queued, const Limits *limits);
/* The next run is to start from this smaller case. */
void queued_failure_set_source(QueuedFailure *queued, const Case *c);
/* For Triage.batch_mates, with a QueuedFailure as the context. It takes about a second. */
TrialList queued_failure_batch_mates(void *context, Arena *arena, const Limits *limits);

/* What reducing the failures of one target and verdict has cost and found. */
typedef struct {
    double charged; /* seconds; those that found nothing new count several times */
    unsigned found;
    unsigned misses; /* reductions in a row that found nothing new */
    Sketch reduced[GROUP_MEMORY];
    size_t reductions;
} FailureGroup;

typedef struct {
    QueuedFailure *at[QUEUE_CAPACITY + 1];
    size_t count;
    FailureGroup *groups;
    uint64_t dropped; /* for want of room */
} Queue;

/* Which failures may be taken. */
typedef struct {
    TargetSet targets;        /* for those that are covered */
    TargetSet targets_if_new; /* for those that are not */
    double most_charged;      /* covered failures of a group that is past this wait */
} QueueChoice;

void queue_start(Queue *queue, Arena *arena, size_t targets);
void queue_clear(Queue *queue);
/* The queue owns the failure from here on, and may drop it at once. */
void queue_add(Queue *queue, QueuedFailure *queued);
/* Frees it. */
void queue_remove(Queue *queue, QueuedFailure *queued);
/* The failure to reduce next, or NULL. It is never one that a reduction in flight may soon explain. */
QueuedFailure *queue_choose(const Queue *queue, QueueChoice choice);
/* What a reduction cost, and whether it found something new. */
void queue_charge(Queue *queue, const QueuedFailure *queued, double seconds, bool found);
