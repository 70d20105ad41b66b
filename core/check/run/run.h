/* One run of all of a case's launches, each with one Grouping. */
#pragma once

#include "core/check/code.h"
#include "core/check/schedule.h"

typedef enum { DEAL_IN_ORDER, DEAL_BACKWARDS, DEAL_AT_RANDOM } DealOrder;

/* One way to deal a group's work-items to sub-groups. */
typedef struct {
    uint32_t size;     /* 0 if the kernel does not use them */
    uint32_t max_size; /* what get_max_sub_group_size() gives; in a small group that may be either size */
    DealOrder order;
} Dealing;

/* What a driver may choose for one launch. */
typedef struct {
    size_t at[3]; /* the local size */
    Dealing dealing;
} Grouping;

typedef struct {
    const Case *c;
    const Code *code;
    const Schedule *schedule;
    CheckOptions options;
    const Grouping *groupings; /* for each launch */
    uint64_t *fingerprints;    /* if not NULL, receives a hash of the buffers after each launch */
} Run;

/* Fills in the verdict and what goes with it. It adds to the steps and needs that `out` has already. */
void run_once(Arena *results, Arena *scratch, const Run *run, Check *out);
