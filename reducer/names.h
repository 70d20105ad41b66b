/* The names in a reduced case. */
#pragma once

#include "core/check/check.h"

/* Numbers the parameters of one function that share a name. */
void names_make_distinct(Arena *arena, Case *c);
/* Gives everything a short name by its role: k, f, out, in, i, a. False if nothing changed. */
bool names_tidy(Arena *arena, Case *c, const Check *check);
