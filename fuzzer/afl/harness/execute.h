/* Inputs through the checker and the devices, and into the coverage map. */
#pragma once

#include "fuzzer/afl/harness/map.h"
#include "fuzzer/target/runner.h"

typedef struct {
    Bytes input;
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

/* Fills in each execution from its `input`; several share programs. An error means that a device cannot be used;
 * whatever is wrong with an input is none. */
Status executions_run(Arena *arena, const Executor *executor, const char *path, Execution *executions, size_t count,
                      Error *error);
/* Adds the execution to what a driver has counted in the map. */
void execution_mark(Arena *arena, const Executor *executor, const Execution *execution);
