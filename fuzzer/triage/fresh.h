/* Runs in workers that have run nothing else, since a used worker may hide a failure or add one. */
#pragma once

#include "fuzzer/triage/triage.h"

/* Starts a worker on any target, runs the trials and ends it. If the target cannot be used, the outcomes are
 * "skipped" with the reason, so the only error is STATUS_INTERRUPTED. */
Status fresh_run(Arena *arena, const Triage *triage, const Target *target, const Trial *trials, size_t count,
                 RunOptions options, Outcome *outcomes, Error *error);
/* The timeout for further runs of a case that gave this outcome. They should not wait out each hang in full. */
double fresh_timeout(const Outcome *first);
