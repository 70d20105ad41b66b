/* Makes a failure happen again, from the case's text, alone and in a fresh worker. */
#pragma once

#include "fuzzer/triage/triage.h"

/* In one worker. Another launch of a compiled case mostly costs next to nothing; another worker about a second. */
enum { MOST_LAUNCHES = 32 };

typedef struct {
    Trial trial; /* as Clang and the checker read its text, with a trace */
    Outcome outcome;
    unsigned failures, runs; /* no failures: it is not confirmed */
    unsigned passes_before;  /* the runs before the first that failed */
    const char *why_not;
    bool needs_batch_mates; /* the case was made by joining several */
} Confirmed;

/* The same verdict, and for a failure that has one, the same signature. */
bool confirm_same_failure(const Outcome *a, const Outcome *b);
/* Parses and checks a printed case, so that no fault of our printer is ever blamed on a driver. */
bool confirm_read(Arena *arena, const Triage *triage, const char *text, Trial *out, const char **why_not);
/* Resolves and checks an edited case, with a trace. False, with `out` unchanged, unless it is defined. */
bool confirm_edited(Arena *arena, Case *c, Limits limits, Trial *out);
/* MOST_LAUNCHES, or fewer if the buffers are large. */
size_t confirm_launch_count(const Case *c);
/* Runs `out->trial` in one fresh worker, and adds to the counts. Any failure of any launch counts. */
Status confirm_launches(Arena *arena, Runner *runner, Confirmed *out, Error *error);
/* `like` is the failure to look for, or NULL for any. A crash counts only in a worker's first launch, as in reduction.
 */
Status confirm_text(Arena *arena, const Triage *triage, const char *text, const Outcome *like, Confirmed *out,
                    Error *error);
/* If the case passes alone, this tries it with the others that were in its program, or else twice in a row. */
Status confirm_failure(Arena *arena, const Triage *triage, const Failure *failure, Confirmed *out, Error *error);
