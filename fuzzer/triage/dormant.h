/* A failure to compile needs no launch, but triage only works on defined cases. A dormant case bridges the two. */
#pragma once

#include "core/case/case.h"

/* A copy whose launched kernels begin with `if (!wanted) return;`, and get 0 for that new parameter. The compiler still
 * sees all the code, and none of it runs. The case has a tree. NULL if its kernels cannot take the parameter. */
Case *dormant_case(Arena *arena, const Case *c);
