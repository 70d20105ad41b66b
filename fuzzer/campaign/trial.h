/* Makes trials of cases that the campaign has put away. Their checks have a trace. */
#pragma once

#include "fuzzer/triage/triage.h"

typedef LIST(Failure) FailureList;

/* Of memory for each byte of a trial's buffers: the data, the result, and which work-item stored it. */
enum { TRIAL_BYTES_A_BYTE = 6 };

/* NULL if the text is no longer read. */
Case *case_from_source(Arena *arena, const char *source, const Limits *limits);
/* False if the text is no longer read or admitted. */
bool trial_from_source(Arena *arena, const char *source, const Limits *limits, Trial *out);
/* Of a case that was admitted under these limits. */
Trial trial_from_packed(Arena *arena, Packed packed, const Limits *limits);
