/* What a failure is called: its key, which tells bugs apart, and the id that follows from it. */
#pragma once

#include "fuzzer/triage/triage.h"
#include "fuzzer/triage/trigger.h"

/* Whether the driver's own words or frames identify the bug. Otherwise the shape of the case has to. */
bool name_is_by_signature(const Outcome *outcome);
/* Fills in the finding's id, device, verdict, title, key and signature from its case, which `check` traced. */
void name_finding(Arena *arena, const Target *target, const Check *check, const Outcome *outcome, Finding *finding);
/* Sets the evidence that needs no device. */
void name_evidence(Arena *arena, const Check *check, Finding *finding);
/* Empty unless the finding is named by its shape. */
Trigger name_trigger(Arena *arena, const Finding *finding);
/* Whether the finding is of this device, with this verdict and signature. */
bool name_fits(const Finding *finding, const Target *target, const Outcome *outcome);
bool name_same_bug(Arena *arena, const Finding *known, const Finding *fresh);
