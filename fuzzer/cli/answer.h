/* What `run` found for one case, and how it is told. */
#pragma once

#include "fuzzer/cli/command.h"
#include "fuzzer/target/translator.h"

/* One target's part in a case. */
typedef struct {
    const Target *target;
    Outcome outcome;
    size_t compared; /* the elements of its result that were held to a bounded right answer */
    Blame blame;     /* of a failure on the SPIR-V route; otherwise zeroed, which names the driver */
} TargetResult;

typedef struct {
    const Case *c;
    Check check;
    Differences unmet;          /* `expect` lines that the checker contradicts */
    LIST(TargetResult) results; /* the oracle's first; none if the case was not run */
    bool unverified;            /* not admitted, but forced: results are compared with the oracle's alone */
    bool disputed;
} Comparison;

void answer_print_words(const Invocation *invocation, Arena *arena, const Comparison *comparison);
void answer_print_json(Arena *arena, const Comparison *comparison);
