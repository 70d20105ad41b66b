/* The experiments that a maintainer would start with. To add one, write a function that runs the case with
 * experiment_run() and notes what it saw in the evidence, and give it a row in the table in experiments.c. */
#pragma once

#include "fuzzer/triage/triage.h"

/* A failure under study. */
typedef struct {
    Arena *arena;
    const Triage *triage;
    const Target *target;
    Trial trial;     /* with a trace */
    Outcome outcome; /* on `target` */
    Finding *finding;
    double deadline; /* on clock_now(); 0 for none */
    Error *error;
} Study;

/* False for a failure that is too rare for a pass to prove anything. */
bool experiments_can_tell(const Finding *finding);
/* Sets the deadline. */
Study study_start(Arena *arena, const Triage *triage, Trial trial, Outcome outcome, Finding *finding, Error *error);
/* Runs them in order, as far as the time goes, on a finding that name_finding() has filled in. With the triage's
 * `prefer_newest`, the study and its finding may move to another target. */
Status experiments_run(Study *study);

/* Runs the case in a fresh worker, many times if its failure comes and goes. STATUS_LIMIT once the time is up. */
Status experiment_run(const Study *study, const Target *target, RunOptions options, Outcome *out);
/* The same for another case. */
Status experiment_run_trial(const Study *study, const Target *target, Trial trial, RunOptions options, Outcome *out);
/* Whether an outcome of the same driver is the failure under study, and neither a pass nor some other failure. */
bool experiment_fails(const Study *study, const Outcome *outcome);

/* In bisect.c: */
Status experiment_first_pass(Study *study);
/* What the driver makes of the case if it stops just before, and just after, the first pass. Each stays empty if the
 * driver leaves no such file. */
Status bisect_dumps(const Study *study, Bytes *before, Bytes *after);
