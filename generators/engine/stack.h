/* A mutant is a stack of steps, each admitted before the next is tried. */
#pragma once

#include "generators/engine/step.h"
#include "generators/generator.h"

/* Hashes of programs that need not be made again. It forgets: a hash takes the place of another with its index. */
typedef struct {
    uint64_t hashes[1 << 16];
} Recall;

void recall_add(Recall *recall, uint64_t hash);

typedef struct {
    const Specimen *parent;
    const Case *donor;       /* may be NULL */
    const uint64_t *weights; /* one for each of `mutations` */
    const Recall *recall;
    const Limits *limits; /* the user's, under which the mutant will be checked again */
} Recipe;

/* Fills in all of `out` but its `parent_hash` and its case's `origin`, and adds to `out->refused`. False if no step was
 * admitted, or the result is past the limits. */
bool stack_build(Arena *arena, const Recipe *recipe, Rng *rng, Mutant *out);
