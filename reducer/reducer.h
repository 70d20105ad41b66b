/* Shrinks a case while it stays defined and a callback says that it still fails. It knows nothing of drivers. */
#pragma once

#include "core/check/check.h"

/* The first wrong element of a wrong result. */
typedef struct {
    bool known;
    size_t buffer, index;
} Symptom;

typedef struct {
    const Case *c;
    const Check *check; /* defined */
    Symptom *symptom;   /* still_fails may fill it in, which tells the search what work-item to keep */
} Candidate;

typedef struct {
    size_t rounds, candidates, accepted;
    size_t lines;  /* of the best case's program, as printed */
    bool finished; /* no reduction was left to try */
} ReduceProgress;

typedef struct {
    /* Sets fails[i] for each candidate. They come best first and at most `batch` at a time, so that one
     * compilation can serve them all; those that differ only in their inputs share one `program`. Any status but
     * STATUS_OK ends the search with the best case so far. */
    Status (*still_fails)(void *context, const Candidate *candidates, size_t count, bool *fails, Error *error);
    /* Optional: hears of each better case, which is valid during the call. */
    void (*improved)(void *context, const Case *best, const ReduceProgress *progress);
    void *context;
    size_t batch;
    double deadline; /* on clock_now(); 0 for none */
    Limits limits;
    bool wrong_result; /* the failure shows in the output, so a candidate that stores none is not sent */
    Symptom symptom;   /* of the start, if it is known */
} ReduceOptions;

/* `start` is defined and fails. `*out` is always set, in `arena`, even when the status is not STATUS_OK. */
Status reduce_case(Arena *arena, const Case *start, const ReduceOptions *options, Case **out, ReduceProgress *progress,
                   Error *error);

/* Defined cases that are one small reduction away from `c`, nearest first, with what the reduction did in words.
 * A report looks among them for a twin that passes. */
typedef struct {
    Candidate candidate;
    const char *edit;
} Neighbour;
typedef LIST(Neighbour) NeighbourList;

NeighbourList reduce_neighbours(Arena *arena, const Case *c, size_t most, Limits limits);
