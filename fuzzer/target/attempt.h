/* One try at one batch: build it, then create and launch each unit's kernels, as far as the worker gets. */
#pragma once

#include "fuzzer/target/batch.h"
#include "fuzzer/target/session.h"

/* One call of runner_run(). */
typedef struct {
    Session *session, *translator;
    Arena *arena; /* the caller's, for outcomes */
    const Trial *trials;
    Outcome *outcomes;
    RunOptions options; /* with the timeout filled in */
    Error *error;
} RunState;

/* A unit that a failure points at, and the outcome that it would have alone if it is the cause. */
typedef struct {
    Unit *unit;
    Outcome outcome;
} Hint;

/* A failure that stopped an attempt, and that is not yet any trial's outcome. */
typedef struct {
    bool happened;
    Outcome outcome;
    LIST(Hint) hints;
} BatchFailure;

/* Gives outcomes to the trials that it reaches. With no failure, trials may still be left: a launch took the worker. */
Status attempt_batch(RunState *run, UnitList units, BatchFailure *failure);
/* Gives the outcome to each of the unit's trials that has none. */
void attempt_conclude(const RunState *run, Unit *unit, Outcome outcome);
bool unit_is_finished(const Unit *unit);
