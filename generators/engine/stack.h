/* A mutant is a stack of steps, each admitted before the next is tried. */
#pragma once

#include "generators/engine/step.h"
#include "generators/generator.h"

/* Hashes of programs that need not be made again. It forgets: a hash takes the place of another with its index. */
typedef struct {
    uint64_t hashes[1 << 16];
} RecentPrograms;

void recent_add(RecentPrograms *recent, uint64_t hash);

typedef struct {
    const CheckedCase *parent;
    const Case *donor;       /* may be NULL */
    const uint64_t *weights; /* one for each of `mutations` */
    const RecentPrograms *recent;
    const Limits *limits; /* the user's, under which the mutant will be checked again */
} StackOptions;

/* Fills in all of `out` but its `parent_hash` and its case's `origin`, and adds to `out->refused`. False if no step was
 * admitted, or the result is past the limits. */
bool stack_build(Arena *arena, const StackOptions *options, Rng *rng, Mutant *out);
