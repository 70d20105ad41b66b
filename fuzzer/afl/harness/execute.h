/* One input through the checker and the devices, and into the coverage map. */
#pragma once

#include "fuzzer/afl/harness/map.h"
#include "fuzzer/target/runner.h"

typedef struct {
    const Case *c;     /* NULL if the input is no case */
    Error why;         /* then, why not */
    Check check;       /* otherwise */
    Outcome *outcomes; /* if it is admitted, one for each runner; else NULL */
    bool failed;       /* on some device */
} Execution;

typedef struct {
    const ReadOptions *read;
    RunnerList runners;
    const CoverageMap *map;
} Executor;

/* An error means that a device cannot be used; whatever is wrong with the input is none. */
Status execution_run(Arena *arena, const Executor *executor, const char *path, Bytes input, Execution *out,
                     Error *error);
