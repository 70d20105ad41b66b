/* Everything that a report says, gathered from the checker and the targets. Each run is made in a fresh worker. */
#pragma once

#include "fuzzer/triage/triage.h"

/* Another target's outcome, which is "skipped" if the case could not be run there. */
typedef struct {
    const Target *target;
    Outcome outcome;
    bool fails_alike; /* only these count as "also fails on" */
} Opinion;

/* A nearly identical kernel that passes. */
typedef struct {
    const char *edit;              /* in words; NULL if none was found */
    const char *kernel, *original; /* both as the printer lays them out */
} Twin;

typedef struct {
    Finding finding;    /* its verdict is `outcome`'s unless the failure did not come back; its case is `c` */
    const char *file;   /* case.cl */
    const char *kernel; /* the OpenCL C in it, which is what every driver got */
    StringList headers; /* the names of the user's headers that the kernel has text from */
    const Case *c;      /* read back from `file` */
    Check check;        /* with a trace */
    const Target *target;
    Outcome outcome;
    LIST(Opinion) opinions; /* one for each of the triage's other targets */
    bool disputed;          /* several targets gave results, and none agrees with the checker */
    Twin twin;
    const char *ir_before, *ir_after; /* around the first pass; NULL unless the driver gives them */
} Facts;

/* `finding` needs only its case, which must be defined and may pass. If it has an id, then its id, title and counts
 * are kept, a hang is not waited for again, and the experiments run only if it is not yet explained. */
Status facts_gather(Arena *arena, const Triage *triage, const Finding *finding, Facts *out, Error *error);
