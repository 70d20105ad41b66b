/* Trimming a queue entry. */
#pragma once

#include "core/check/check.h"

/* An admitted copy with fewer statements and the same features; NULL if there is none. `check` has a trace. */
Case *trim_case(Arena *arena, const Case *c, const Check *check);
