/* What `run` found for one case, and how it is told. */
#pragma once

#include "fuzzer/cli/command.h"

typedef struct {
    const Case *c;
    Check check;
    Differences unmet; /* `expect` lines that the checker contradicts */
    /* No devices if the case was not run. The oracle comes first. */
    size_t device_count;
    const Target **targets;
    Outcome *outcomes;
    bool unverified; /* not admitted, but forced: results are compared with the oracle's alone */
    bool disputed;
} Comparison;

void answer_print_words(const Invocation *invocation, Arena *arena, const Comparison *comparison);
void answer_print_json(Arena *arena, const Comparison *comparison);
