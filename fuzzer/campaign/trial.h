/* Makes trials of cases that the campaign has put away. Their checks have a trace. */
#pragma once

#include "fuzzer/device/runner.h"

/* False if the text is no longer read or admitted. */
bool trial_from_source(Arena *arena, const char *source, const Limits *limits, Trial *out);
/* Of a case that was admitted under these limits. */
Trial trial_from_packed(Arena *arena, Packed packed, const Limits *limits);
