/* Cuts a large case's buffers down to what its launches reach. */
#pragma once

#include "generators/engine/step.h"

/* False if the case is small already, or nothing can go. The result shares nothing with `from`. */
bool trim_buffers(Arena *arena, const Specimen *from, Specimen *out);
