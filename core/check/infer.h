/* Launches for a bare kernel, guessed from its signature and mended with the checker's feedback. */
#pragma once

#include "core/check/check.h"

/* Gives a case that has no launches its buffers and a launch for each kernel, and sets `launch_guessed`. Where no
 * guess is defined it keeps the likeliest, so a verdict on such a case says nothing certain about the
 * kernel. A case without a tree is left as it is. STATUS_INVALID if the program has no kernel. */
Status infer_launches(Arena *arena, Case *c, const Limits *limits, Error *error);
/* The same for one kernel of the case's program. */
Status infer_launch(Arena *arena, Case *c, const Function *kernel, const Limits *limits, Error *error);
