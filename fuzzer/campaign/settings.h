/* Finds the target on which a stored finding is to be replayed: the same driver, with the same settings and route.
 *
 * A folder may come from another machine, so nothing in it decides which program or library runs. The driver is always
 * one that the command line chose, and a setting that holds a path must be given there again. */
#pragma once

#include "fuzzer/store/records.h"

/* These two are as FindingRecord keeps them. The spec lacks the name that the user gave the target, and the settings
 * include the variables that its driver inherited. */
const char *settings_spec(const Target *target);
StringList settings_of(Arena *arena, const Target *target);

typedef struct {
    size_t chosen;       /* the index of the chosen target that has its driver, or SIZE_MAX */
    Target *derived;     /* that driver with the finding's settings, if no chosen target has them; else NULL */
    const char *why_not; /* if its driver was chosen, and it still cannot be replayed; else NULL */
} TargetMatch;

/* `name` is that of the finding's target, or of its successor. */
TargetMatch settings_match(Arena *arena, TargetList chosen, const FindingRecord *finding, const char *name);
