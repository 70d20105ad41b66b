/* Which mutation to try next. */
#pragma once

#include "generators/generator.h"

/* For each of `mutations`, whether the options allow it. STATUS_INVALID for a name that matches none. */
Status schedule_enable(Arena *arena, const GeneratorOptions *options, bool **enabled, Error *error);
/* The weights for one mutant: each mutation's own, shifted by its record, with a few families singled out. */
uint64_t *schedule_weights(Arena *arena, const bool *enabled, const MutationCounts *counts, Rng *rng);
/* An index drawn in proportion to its weight, or `count` if all are zero. */
size_t schedule_draw(Rng *rng, const uint64_t *weights, size_t count);
