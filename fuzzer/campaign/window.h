/* The epochs that are in flight, and which target has yet to run which of their cases. A new epoch is wanted whenever
 * the targets have started on the newest one. The oldest waiting case goes first, so that epochs finish in order. */
#pragma once

#include "fuzzer/campaign/stream.h"
#include "fuzzer/campaign/trial.h"

enum { MOST_LINES_COUNTED = 4096 };

typedef struct {
    Arena *arena;
    RunRecord *run; /* it has a record of each target, and gets the counts of cases and verdicts */
    bool lazy_oracle;
    TargetSet variants_of[MAX_TARGETS]; /* those that --variants has added to each target */
    size_t turn;                        /* the variant that had the last epoch's mutants */
    LIST(Epoch *) epochs;
    uint32_t cases_by_lines[MOST_LINES_COUNTED];
} Window;

/* Cases of one epoch that one target is running. */
typedef struct {
    size_t target;
    bool first_inputs_only; /* further sets of inputs would cost it as much as further cases */
    Epoch *epoch;
    LIST(Slot *) slots;
    TrialList trials; /* of all the slots, in order */
    Outcome *outcomes;
} TargetCases;

/* `lead` is stream_lead(). */
bool window_wants_epoch(const Window *window, size_t lead);
/* The window owns the epoch from here on. `in_use` is pool_in_use(), here and below. */
void window_add(Window *window, Epoch *epoch, TargetSet in_use);
/* Takes the oldest epoch out, to be learned from and then released. */
Epoch *window_retire(Window *window);
/* Ends a job's use of an epoch, and frees what nothing needs any more. */
void window_release(Epoch *epoch, TargetSet in_use);

/* Of the `ready` targets, the one that the oldest case waits for. SIZE_MAX if none is waited for. */
size_t window_next_target(const Window *window, TargetSet ready);
/* Fills in up to `most` cases that wait for `cases->target`. Their epoch is to be released. */
void window_take(Window *window, Arena *arena, size_t most, TargetCases *cases);
/* The cases have their outcomes. */
void window_record(Window *window, const TargetCases *cases);
/* The cases got no outcomes, and wait for the target again. */
void window_put_back(const TargetCases *cases);
/* The first failure of each case that has one. It does not touch the window. */
FailureList target_cases_failures(Arena *arena, const TargetCases *cases);

/* Counts the cases that none of the `awaited` targets has yet to finish. */
void window_settle(Window *window, TargetSet awaited);
bool window_is_settled(const Window *window);
