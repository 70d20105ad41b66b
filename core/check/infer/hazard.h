/* Tells a kernel's faults from those of a guess. */
#pragma once

#include "core/check/infer/search.h"

typedef struct {
    const char *circumstance; /* "with several groups" */
    Attempt attempt;
} FaultyLaunch;
typedef LIST(FaultyLaunch) FaultyLaunches;

/* The ordinary launches under which the kernel is undefined, one for each fault. */
FaultyLaunches search_hazards(Search *search);
/* Whether the best guess is undefined in a way that no other launch or argument would mend. */
bool search_fault_is_certain(const Search *search);
