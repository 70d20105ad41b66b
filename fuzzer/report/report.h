/* The files that a maintainer gets. docs/filing-a-bug.md describes each. */
#pragma once

#include "fuzzer/triage/facts.h"

typedef struct {
    const char *name;
    Bytes contents;
} ReportFile;
typedef LIST(ReportFile) ReportFileList;

enum { REPORT_FILE_COUNT = 11 };
/* Every name that a report's file may have. */
extern const char *const report_file_names[REPORT_FILE_COUNT];

/* report.md comes last, so a folder that has it is complete. */
ReportFileList report_render(Arena *arena, const Facts *facts);
