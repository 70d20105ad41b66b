/* Where a piglit test lists `nan`, piglit's runner accepts any value, and so some tests list it wrongly: for 4 / 0,
 * tgamma(0) or fmod(3, inf). */
#pragma once

#include "core/check/check.h"

/* Turns each expected NaN that a defined case does not allow into `_`, says so in the case's comment, and returns how
 * many there were. The NaNs that are right stay. */
size_t piglit_drop_wrong_nans(Arena *arena, Case *c, const Check *check);
