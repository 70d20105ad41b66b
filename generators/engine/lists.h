/* Lists of host commands around one program. A list costs a driver about a millisecond and a build hundreds, so a
 * mutant of this kind has many lists, and more often than not no program at all. */
#pragma once

#include "generators/engine/step.h"
#include "generators/generator.h"

enum { LISTS_A_MUTANT = 32 };

/* Draws what the mutant's lists share, and its first. Mutations that are not on commands are ignored. */
bool lists_start(Arena *arena, const CheckedCase *parent, const uint64_t *weights, const Limits *limits, Rng *rng,
                 Mutant *out);
/* Another list for a mutant that lists_start() made. It fills in `c`, `check`, `steps` and `refused`. */
bool lists_draw(Arena *arena, const ListRecipe *recipe, const Limits *limits, Rng *rng, Mutant *out);
