/* Whether the host API would accept a launch. */
#pragma once

#include "core/case/case.h"

/* Without a tree only the sizes are checked. The error does not say where the launch stands. */
Status launch_validate(Arena *arena, const Case *c, const Launch *launch, Error *error);
