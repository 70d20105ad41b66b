/* Chooses what to ask next: a few candidates, each the best case with a group of reductions made. */
#pragma once

#include "reducer/draft.h"
#include "reducer/estimates.h"

enum { BATCH_CAPACITY = 16 };

typedef struct {
    Draft draft;
    LIST(const Reduction *) reductions;
    double chance;         /* that it still fails */
    uint64_t program_hash; /* of its printed program and build options */
} BatchEntry;

/* A zeroed CandidateBatch is an empty one. */
typedef struct {
    BatchEntry at[BATCH_CAPACITY];
    size_t count;
    Draft spare;
} CandidateBatch;

typedef struct {
    Arena *scratch; /* lives as long as the batch */
    Drafting *drafting;
    const Draft *best;
    const Estimates *estimates;
    size_t most;
    double deadline;
    /* The keys of reductions that gave no valid, defined and smaller case; it grows. */
    Map *rejected;
    Arena *rejected_arena;
} BatchRequest;

/* `reductions` have been weighed; they are sorted in place. The batch stays empty if none is worth a test. */
void batch_plan(CandidateBatch *batch, const BatchRequest *request, ReductionList reductions);
void batch_free(CandidateBatch *batch);
