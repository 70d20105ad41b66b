/* afl-fuzz's output folder: putting inputs in, and taking out what it has saved. */
#pragma once

#include "core/base/map.h"
#include "fuzzer/target/target.h"

/* One afl-fuzz process, which keeps its files in the subfolder `name` of `folder`. */
typedef struct {
    const char *folder, *name;
} AflInstance;

/* Fails if a name that afl-fuzz or we need in a new folder is taken. */
Status afl_claim(Arena *arena, AflInstance instance, Error *error);
/* Makes the instance run these cases, whether it starts or resumes. `out` is the folder for its -i. */
Status afl_add_inputs(Arena *arena, AflInstance instance, const Case *const *cases, size_t count, const char **out,
                      Error *error);
/* Where the harness counts its executions. */
const char *afl_counts_path(Arena *arena, AflInstance instance);

/* Takes out what all instances have saved, each file once. They may still be running. */
typedef struct {
    Arena *arena;
    const char *folder;
    uint64_t targets_hash;
    size_t largest_file;
    Map seen;      /* paths, with their sizes; empty if the folder holds no queue */
    Map collected; /* contents, in this run or an earlier one */
    Text record;   /* what afl_mark_collected() writes */
} AflCollector;

/* Paths. */
typedef struct {
    StringList to_run; /* crashes and hangs; inputs too, since afl-fuzz passes over one that crashes */
    StringList corpus; /* mutants that brought new coverage */
} AflResults;

Status afl_collector_open(Arena *arena, const char *folder, TargetList targets, const Limits *limits, AflCollector *out,
                          Error *error);
/* Appends what is new since the last call, in the collector's arena. */
Status afl_collect(AflCollector *collector, AflResults *results, Error *error);
/* Call it once the results are in the campaign, so that a later run does not pay for them or count them again. */
Status afl_mark_collected(const AflCollector *collector, Error *error);
