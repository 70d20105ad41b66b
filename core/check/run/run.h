/* One run of all of a case's launches, each with one local size. */
#pragma once

#include "core/check/code.h"

typedef struct {
    size_t at[3];
} Extent;

typedef struct {
    const Case *c;
    const Code *code;
    CheckOptions options;
    const Extent *local_sizes; /* for each launch */
    uint64_t *fingerprints;    /* if not NULL, receives a hash of the buffers after each launch */
} Run;

/* Fills in the verdict and what goes with it. It adds to the steps and needs that `out` has already. */
void run_once(Arena *results, Arena *scratch, const Run *run, Check *out);
