/* Finds a mistake in a target's settings before any case runs, when it would be blamed on the driver for every case. */
#pragma once

#include "fuzzer/target/target.h"

/* For a target that has been probed, and that has its translator if it needs one. */
Status preflight_check(Arena *arena, const Target *target, Error *error);
