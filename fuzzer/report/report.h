/* The folder that a maintainer gets: report.md, case.cl, repro.c and, where the case fits that format, piglit.cl. */
#pragma once

#include "fuzzer/triage/facts.h"

typedef struct {
    const char *name, *text;
    Bytes contents;
} ReportFile;
typedef LIST(ReportFile) ReportFileList;

enum { REPORT_FILE_COUNT = 7 };
/* Every name that a report's file may have. */
extern const char *const report_file_names[REPORT_FILE_COUNT];

/* report.md comes last, so a folder that has it is complete. */
ReportFileList report_render(Arena *arena, const Facts *facts);

typedef struct {
    const Case *c;      /* defined; it may pass */
    Runner *runner;     /* the device that the report is about */
    RunnerList runners; /* all devices to give a verdict for; it may include `runner` */
    const char *title;  /* NULL to derive one */
    Limits limits;
    /* What the caller knows already, to save runs; a hang is not waited for again. */
    unsigned failures, runs;
    bool hangs;
} ReportRequest;

typedef struct {
    Outcome outcome;   /* on the reported device */
    Verdict *verdicts; /* one for each of `runners` */
    bool disputed;
    const char *title;
    StringList files; /* the names of those written */
} ReportSummary;

/* Removes all but case.cl, for a folder whose case is about to be replaced. Other files there stay. */
Status report_discard(const char *folder, Error *error);
/* Makes `folder` if need be, and writes each file atomically. */
Status report_write(Arena *arena, const ReportRequest *request, const char *folder, ReportSummary *out, Error *error);
