/* Knows a bug again without a reduction, by cutting its shape out of a case. If the case then passes, that bug explains
 * its failure. If it still fails, it shows another bug, and is the better place to start reducing. */
#pragma once

#include "fuzzer/triage/shape.h"
#include "fuzzer/triage/triage.h"

#define NO_FINDING SIZE_MAX

/* `trial` has a trace and the shape `shown`, and both are replaced. False, with nothing changed, if the case does not
 * show the known shape, or if no way to remove it leaves a defined case. */
bool recognise_cut(Arena *arena, const Evidence *known, Limits limits, Trial *trial, TraitList *shown);
/* The same for all known findings that may explain the outcome. Returns the index of the first that was there. */
size_t recognise_cut_all(Arena *arena, const Triage *triage, FindingList known, const Outcome *outcome, Trial *trial);
