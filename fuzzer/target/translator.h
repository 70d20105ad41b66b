/* Two compilers work on a case on the SPIR-V route. This tells which of them is at fault when it fails. */
#pragma once

#include "fuzzer/target/runner.h"

typedef enum { CULPRIT_DRIVER, CULPRIT_TRANSLATOR, CULPRIT_UNKNOWN } Culprit;

typedef struct {
    Culprit culprit;
    const char *reason; /* a clause: "the module is valid, and runs right on intel, pocl7" */
} Blame;

/* For a failure of a lone trial on the SPIR-V route. Unless the translator failed by itself, it starts the other
 * installed CPU drivers that take SPIR-V, and gives them the same program as a module and as source. */
Status translator_blame(Arena *arena, const Target *target, const RunnerOptions *options, const Trial *trial,
                        const Outcome *outcome, Blame *out, Error *error);
