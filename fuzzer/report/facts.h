/* Everything that a report says, gathered from the checker and the devices before any file is written. */
#pragma once

#include "fuzzer/report/report.h"

/* A run that was made, or why it was not. */
typedef struct {
    const Target *target;
    Outcome outcome;
} Opinion;

typedef struct {
    const char *edit;              /* in words; NULL if no twin passes */
    const char *kernel, *original; /* both as the printer lays them out */
} Twin;

typedef struct {
    const char *title;
    const char *file;   /* case.cl */
    const char *kernel; /* the OpenCL C in it, which is what every driver got */
    const Case *c;      /* read back from `file` */
    Check check;        /* with a trace */
    const Target *target;
    Outcome outcome;
    unsigned failures, runs;
    LIST(Opinion) opinions;     /* one for each of the request's runners */
    const Outcome *unoptimised; /* on the same device with -cl-opt-disable; NULL if that was not tried */
    const Outcome *oclgrind;    /* likewise on Oclgrind; NULL without it */
    Twin twin;
    bool disputed;
} Facts;

Status facts_gather(Arena *arena, const ReportRequest *request, Facts *out, Error *error);

/* The options that clBuildProgram gets. */
const char *facts_build_options(Arena *arena, const Facts *facts);
/* Whether a reproducer must look at this buffer: not if it is plainly an input that the device left alone. */
bool facts_is_output(const Facts *facts, size_t buffer);
