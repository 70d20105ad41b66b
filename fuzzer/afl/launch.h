/* Running the real afl-fuzz with our mutator and harness. */
#pragma once

#include "fuzzer/afl/folder.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"

typedef struct {
    const char *folder;
    const Case *const *inputs;
    size_t input_count;
    double seconds;           /* 0 for no limit */
    StringList only, without; /* mutations */
    StringList passed_on;     /* the user's own words for afl-fuzz */
    /* For the harness: */
    const TargetChoice *choice;
    size_t target_count;
    const RunnerOptions *runner;
    const ReadOptions *read;
} AflOptions;

AflInstance afl_instance(Arena *arena, const AflOptions *options);
/* Returns when afl-fuzz has ended, and until then passes SIGINT and SIGTERM on to it. An error if it fails. */
Status afl_launch(Arena *arena, const AflOptions *options, Error *error);
