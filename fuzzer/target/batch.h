/* Cases as a worker takes them: several programs in one source text, and a trial as plain buffers and launches. */
#pragma once

#include "fuzzer/protocol/protocol.h"
#include "fuzzer/target/runner.h"

/* One program with all its trials: what a batch is made of, and what it can be split into. */
typedef struct {
    const Case *c;       /* of its first trial */
    const char *kind;    /* options and pragmas; only units of one kind can share a batch */
    LIST(size_t) trials; /* indices in the run, in order */
    size_t finished;     /* how many of them have their outcome */
} Unit;
typedef LIST(Unit *) UnitList;

typedef struct {
    UnitList units;
    const char *source, *options;
    size_t *last_lines; /* of each unit in the source */
    StringList names;   /* that the programs declare, without suffixes */
} Batch;

const char *batch_kind(Arena *arena, const Case *c);
/* A lone unit keeps its names, so the driver sees just what a report shows. */
Batch batch_make(Arena *arena, UnitList units, const RunOptions *options);
WireTrial batch_trial(Arena *arena, const Batch *batch, size_t unit, const Case *c);
/* For each unit, the first error in a failed build's log that points at it, or NULL. */
const char **batch_errors(Arena *arena, const Batch *batch, const char *log);
