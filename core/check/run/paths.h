/* The state of paths.c and journal.c, which follow every way that open values can send a work-item. */
#pragma once

#include "core/base/map.h"
#include "core/check/run/object.h"

/* A scalar in memory, or one byte of anything else, with all that is known of it. */
typedef struct {
    Object *object;
    uint32_t offset, size;
    Scalar scalar; /* SCALAR_COUNT for a byte of anything else */
    uint64_t bytes, states;
    const Access *view;
    Note note; /* zeros if it has none */
} Cell;

/* What a cell held at the ends of the paths so far. */
typedef struct {
    Cell cell;
    uint64_t paths; /* how many of them it takes in */
    bool unknown;   /* no one value or range says it */
} JoinedCell;

typedef struct {
    LIST(Cell) before; /* what each store of the present path replaced */
    LIST(JoinedCell) joined;
    Map joined_at; /* by the address of a byte's state: 1 + an index into `joined` */
    uint64_t paths;
} Journal;

/* A work-item apart from its memory. Its frame and its log are copies. */
typedef struct Snapshot Snapshot;

/* Those beyond `count` are kept for their memory. */
typedef struct {
    LIST(Snapshot *) made;
    size_t count;
} Snapshots;

/* An operation with several outcomes, on the present path. */
typedef struct {
    uint64_t taken, count;
    bool starts_instruction; /* so it has a snapshot; an instruction may fork once for each lane */
} Fork;

typedef struct {
    bool usual_only; /* every operation gives what IEEE 754 does, so there is one path */
    bool forked;     /* or left an integer open, at any time in this run */
    bool active;     /* the present work-item has several paths, so its stores go into the journal */
    Problem cause;   /* of the last work-item that forked; no kind if none has */
    ValueError why;  /* holds the words of `cause` */

    LIST(Fork) forks;
    size_t next_fork;                    /* less than their count while an instruction is run again */
    const Instruction *last_instruction; /* that forked, at... */
    uint64_t last_step;                  /* ...this count of steps */
    uint64_t count;                      /* of the paths that have ended or are known to follow */
    Snapshots at_forks, starts;
    uint32_t first_identity, last_identity;
    uint64_t most_trips;
    Journal journal;
} Paths;
