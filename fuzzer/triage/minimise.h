/* Runs the reducer against a device. */
#pragma once

#include "fuzzer/triage/confirm.h"

typedef struct {
    StringList steps; /* the text of each smaller case, the smallest last */
    bool finished;    /* no edit was left to try */
    double deadline;  /* by clock_now(), or 0 */
} Minimised;

/* `out` is filled whatever the status. */
Status minimise(Arena *arena, const Triage *triage, const Confirmed *start, Minimised *out, Error *error);
/* Replaces `confirmed` with the smallest step that fails in the same way alone, in a fresh worker, and with the full
 * timeout. Steps were accepted in batches, in a used worker and in a hurry, so the last one may not. If a used worker
 * may have feigned the failure, reduction goes on from the last step that holds, with a worker for each candidate. */
Status minimise_settle(Arena *arena, const Triage *triage, Minimised *minimised, Confirmed *confirmed, Error *error);
