/* What a device must have for a case. Dead code counts, since the device has to compile it. */
#pragma once

#include "core/check/check.h"

Needs needs_of(Arena *results, Arena *scratch, const Case *c);
