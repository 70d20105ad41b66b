/* The suspects that wait to be reduced. There are always more than there is time for, so the queue is bounded and
 * chooses: each device and verdict is a lane, the lane whose findings have come cheapest goes first, and in a lane the
 * small and unusual do. */
#pragma once

#include "fuzzer/campaign/suspect.h"
#include "fuzzer/store/records.h"

enum { QUEUE_CAPACITY = 96, QUEUE_ALIKE = 32, QUEUE_BYTES = 64 << 20, LANE_MEMORY = 16 };

typedef struct {
    double charged; /* seconds; those that found nothing new count several times */
    unsigned found;
    unsigned misses; /* reductions in a row that found nothing new */
    Sketch reduced[LANE_MEMORY];
    size_t reductions;
} Lane;

typedef struct {
    Suspect *at[QUEUE_CAPACITY + 1];
    size_t count;
    Lane *lanes;
    uint64_t dropped; /* for want of room */
} Queue;

/* Who may be taken. */
typedef struct {
    uint64_t targets;        /* a bit for each whose suspects may */
    uint64_t devices_if_new; /* likewise, for suspects that are not covered */
    double most_charged;     /* lanes past this wait, but for suspects that are not covered */
} QueueChoice;

void queue_start(Queue *queue, Arena *arena, size_t targets);
void queue_clear(Queue *queue);
/* The queue owns the suspect from here on, and may drop it at once. */
void queue_add(Queue *queue, Suspect *suspect);
/* Frees it. */
void queue_remove(Queue *queue, Suspect *suspect);
/* The suspect to reduce next, or NULL. It is never like one that is taken. */
Suspect *queue_choose(const Queue *queue, QueueChoice choice);
/* What a reduction cost, and whether it found something new. */
void queue_charge(Queue *queue, const Suspect *suspect, double seconds, bool found);
