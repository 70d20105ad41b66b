/* What can be said of a failure without running it again: its shape, class, title and id. */
#pragma once

#include "fuzzer/triage/finding.h"

/* Fills in all of a finding but its case, counts and `reduced`. `check` has a trace of the case. */
void name_finding(Arena *arena, const Target *target, const Check *check, const Outcome *outcome, Finding *finding);
/* Sets the class and the id again, from evidence that has grown. */
void name_refresh(Arena *arena, Finding *finding);
/* What a title starts with. On the SPIR-V route that is both compilers, until an experiment clears one. */
const char *name_suspects(Arena *arena, const Target *target, const Outcome *outcome);
