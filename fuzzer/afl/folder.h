/* afl-fuzz's output folder: putting inputs in, and taking out what it has saved. */
#pragma once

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

/* The paths of what all instances have saved and that was not collected before. */
typedef struct {
    StringList to_run; /* crashes and hangs; inputs too, since afl-fuzz passes over one that crashes */
    StringList corpus; /* mutants that brought new coverage */
    Text collected;    /* what afl_mark_collected() writes */
} AflResults;

Status afl_collect(Arena *arena, const char *folder, TargetList targets, const Limits *limits, AflResults *out,
                   Error *error);
/* Call it once the results are in the campaign, so that a later run does not pay for them or count them again. */
Status afl_mark_collected(Arena *arena, const char *folder, const AflResults *results, Error *error);
