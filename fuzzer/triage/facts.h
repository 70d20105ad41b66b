/* Everything that a report says, gathered from the checker and the targets. Each run is made in a fresh worker. */
#pragma once

#include "fuzzer/triage/twin.h"

/* Another target's outcome, which is "skipped" if the case could not be run there. */
typedef struct {
    const Target *target;
    Outcome outcome;
    bool fails_alike;           /* only these count as "also fails on" */
    const Outcome *unoptimised; /* with -cl-opt-disable, from a driver that is only trusted so; else NULL */
} Opinion;

typedef struct {
    Finding finding;    /* its verdict is `outcome`'s unless the failure did not come back; its case is `c` */
    const char *file;   /* case.cl */
    const char *kernel; /* the OpenCL C in it, which is what every driver got */
    const char *note;   /* a sentence on how that differs from the given case, or NULL */
    const Case *c;      /* read back from `file` */
    Check check;        /* with a trace */
    const Target *target;
    Outcome outcome;
    LIST(Opinion) opinions; /* one for each of the triage's other targets */
    bool disputed;          /* several targets gave results, and none agrees with the checker */
    Twin twin;
    Bytes code_before, code_after; /* around the first pass, as IR or assembly; empty unless the driver gives it */
} Facts;

/* `finding` needs only its case, which must be defined and may pass. If it has an id, then it keeps that and its
 * counts, a hang is only briefly waited for, and only if it is not yet explained do the experiments run and its title
 * change. */
Status facts_gather(Arena *arena, const Triage *triage, const Finding *finding, Facts *out, Error *error);
/* Only runs the case as it is, and the experiments if it fails. `trial` has a trace. */
Status facts_explain(Arena *arena, const Triage *triage, Trial trial, Finding *finding, Outcome *outcome, Error *error);
