/* What the API promises about the order of a case's commands ("Execution Model", and the chapter on events). */
#pragma once

#include "core/check/check.h"

/* Commands go by their index in the case. */
typedef struct {
    size_t *order;   /* one order in which they may all run */
    uint64_t *waits; /* for each, the set of those that are complete before it starts */
    uint64_t *known; /* for each, the set that the host knows to be complete as it makes the call */
    size_t words;    /* of one set */
} Schedule;

/* If the host may wait for ever, this gives `check` its verdict and problem, and returns false. */
bool schedule_commands(Arena *results, Arena *scratch, const Case *c, Schedule *out, Check *check);
bool schedule_precedes(const Schedule *schedule, size_t first, size_t second);
bool schedule_host_has_seen(const Schedule *schedule, size_t first, size_t second);
