/* Which code bears on a case's result. */
#pragma once

#include "core/check/check.h"

/* By node id: whether the node ran and may affect what is stored in a buffer or an image. It errs toward yes.
 * `check` has a trace. */
bool *reach_outputs(Arena *arena, const Case *c, const Check *check);
