/* How an answer of `check` or `run` ends: one sentence on who is at fault, and the command to run next. */
#pragma once

#include "fuzzer/cli/answer.h"

/* Start with the number of `cases`, and zeros. */
typedef struct {
    size_t cases, with_status[EXIT_NOT_COMPARABLE + 1];
    ExitStatus gravest;
    const char *path, *ending; /* of the first case with that status; NULL if it could not be read */
} Conclusions;

/* Counts a case, and prints its ending unless the output is JSON, or nothing is wrong with this one among several.
 * `comparison` is NULL for a file that could not be read. */
void conclude_case(const Invocation *invocation, Arena *arena, const Comparison *comparison, ExitStatus status,
                   Conclusions *conclusions);
/* After several cases, prints how they went and the ending of the gravest. Returns the status to exit with. */
ExitStatus conclude_cases(const Invocation *invocation, const Conclusions *conclusions, bool ran_drivers);
