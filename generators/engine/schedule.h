/* Which mutation to try next. */
#pragma once

#include "generators/generator.h"

enum { MOST_TARGETS = 64 }; /* the bits of a Yield's masks */

/* For each of `mutations`, whether the options allow it. STATUS_INVALID for a name that matches none. */
Status schedule_enable(Arena *arena, const GeneratorOptions *options, bool **enabled, Error *error);
/* What mutants cost on one target, and how many failed there in a new way. */
typedef struct {
    double cost, found;
} Payoff;

/* Start one zeroed. */
typedef struct {
    Payoff all[MOST_TARGETS];
    Payoff
        *families[MOST_TARGETS]; /* by the index of the family's first mutation; NULL until the target has run a case */
} Payoffs;

/* Credits a mutant's yield on each target to the families of its steps. */
void schedule_credit(Arena *arena, Payoffs *payoffs, const Feedback *feedback, Yield yield);
/* The weights for one mutant: each mutation's own, shifted by its record and by its family's payoff on one target,
 * which is drawn here, and with a few families singled out. */
uint64_t *schedule_weights(Arena *arena, const bool *enabled, const MutationCounts *counts, const Payoffs *payoffs,
                           Rng *rng);
/* An index drawn in proportion to its weight, or `count` if all are zero. */
size_t schedule_draw(Rng *rng, const uint64_t *weights, size_t count);
