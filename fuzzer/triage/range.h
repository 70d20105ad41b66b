/* The values that the specification allows a float, in words. */
#pragma once

#include "core/check/check.h"

/* "0.5 to 0.75", with as many digits as tell the bounds apart. `element` is the type of the buffer that holds it. */
const char *range_text(Arena *arena, const OpenValue *range, Scalar element);
/* What was expected of an element: its range if it has one, else its value. */
const char *range_expected(Arena *arena, const Case *c, const Difference *difference);
