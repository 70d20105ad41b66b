/* Running the real afl-fuzz with our mutator and harness. */
#pragma once

#include "fuzzer/afl/folder.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"

#include <sys/types.h>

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
/* afl-fuzz gets our terminal, and does not outlive the calling thread. */
Status afl_start(Arena *arena, const AflOptions *options, pid_t *out, Error *error);
/* Sets `*pid` to 0 if afl-fuzz has ended, and is then an error if it failed. */
Status afl_poll(pid_t *pid, Error *error);
