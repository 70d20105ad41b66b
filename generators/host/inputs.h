/* New input data for a case. The old bytes are replaced and never overwritten, so they may be shared. */
#pragma once

#include "generators/mutation.h"

/* Changes about one in `odds` of the buffers that the case only reads, and fewer of the rest. `check` has a trace.
 * Both return whether anything changed. */
bool inputs_change_buffers(Arena *arena, Case *c, const Check *check, unsigned odds, Rng *rng);
/* Changes one number or vector that is passed by value. */
bool inputs_change_argument(Arena *arena, Case *c, Rng *rng);
