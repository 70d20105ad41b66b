/* Several programs joined into one source text, so that they share the fixed cost of a build. */
#pragma once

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
    const char *source;
    StringList other_files; /* of a program that is linked, which is alone in its batch */
    Sent sent;
    size_t *last_lines; /* of each unit in the source */
    StringList names;   /* that the programs declare, without suffixes */
} Batch;

/* False for host commands with no kernel at all. */
bool batch_needs_build(const Case *c);
const char *batch_kind(Arena *arena, const Case *c);
/* A lone unit keeps its names, so the driver sees just what a report shows. */
Batch batch_make(Arena *arena, const Target *target, UnitList units, const RunOptions *options);
/* What follows each of a unit's names in the source. */
const char *batch_suffix(Arena *arena, const Batch *batch, size_t unit);
/* For each unit, the first error in a failed build's log that points at it, or NULL. */
const char **batch_errors(Arena *arena, const Batch *batch, const char *log);
