/* Why a maintainer may decline a finding that the specification bears out. */
#pragma once

#include "fuzzer/triage/finding.h"
#include "fuzzer/triage/shape.h"

typedef struct {
    const Target *target;
    const Case *c;
    const Check *check; /* with a trace */
    const Outcome *outcome;
    TraitList shape;
} DoubtQuestion;

/* Sets `waiver` and `doubt` if the conformance suite lets the result pass, or it is a limit that the driver may have.
 */
void doubt_waive(Arena *arena, const DoubtQuestion *question, Evidence *evidence);
/* Sets `doubt`, unless there is one, if the newest of the newer versions passes. */
void doubt_if_fixed(Arena *arena, Evidence *evidence);
