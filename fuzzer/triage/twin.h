/* A nearly identical kernel that passes, which shows what the failure turns on. */
#pragma once

#include "fuzzer/triage/experiments.h"

typedef struct {
    const char *edit;              /* in words; NULL if none was found */
    const char *kernel, *original; /* as the printer lays them out; whole cases if the inputs differ */
} Twin;

/* Whether `twin` still does what `original` fails at. Both have a trace. */
bool twin_is_faithful(Arena *arena, Trial original, Trial twin);
Status twin_find(const Study *study, Twin *out);
