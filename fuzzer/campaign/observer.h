/* How a campaign tells its command what is going on. */
#pragma once

#include "fuzzer/store/records.h"

typedef struct {
    const RunRecord *run;
    double done;          /* 0 to 1 */
    double seconds_left;  /* an estimate; negative if there is none */
    const char *activity; /* "reducing a crash on pocl3", or "" */
} Progress;

/* Called from any of the campaign's threads, one at a time. Either function may be NULL. */
typedef struct {
    void (*note)(void *context, const char *line);
    void (*progress)(void *context, const Progress *progress); /* a few times a second */
    void *context;
} Observer;

void observer_note(const Observer *observer, const char *format, ...) PRINTF_LIKE(2);
