/* What `run` found for one case, and how it is told. */
#pragma once

#include "fuzzer/cli/inputs.h"
#include "fuzzer/target/translator.h"

/* One target's part in a case. */
typedef struct {
    const Target *target;
    Outcome outcome;
    unsigned failures, runs; /* of a defined case, which is launched several times */
    size_t compared;         /* the elements of its result that were held to a bounded right answer */
    Blame blame;             /* of a failure on the SPIR-V route; otherwise zeroed, which names the driver */
    bool own_text_builds;    /* it failed to build the parsed program, but builds the file as the user wrote it */
} TargetResult;

typedef struct {
    const Case *c;
    Check check;
    Inference inference;
    Differences unmet;          /* `expect` lines that the checker contradicts */
    LIST(TargetResult) results; /* the oracle's first; none if the case was not run */
    bool unverified;            /* not admitted, but forced: results are compared with the oracle's alone */
    bool build_only;     /* not admitted, and so built but not run; `results` are there only if a compiler failed */
    StringList built_on; /* then the targets that built it */
    bool disputed;
} Comparison;

/* All but the ending, which is in conclusion.h. */
void answer_print_words(Arena *arena, const Comparison *comparison);
void answer_print_json(Arena *arena, const Comparison *comparison);
