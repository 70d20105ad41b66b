/* What the answers so far say about each reduction. Reductions are tried in groups, so "it no longer fails" blames one
 * member without naming it; Bayes' rule shares the blame, as in probabilistic delta debugging. Unlike there, the groups
 * are kept, so that when all members but one have been cleared the last is known without a test. */
#pragma once

#include "core/base/map.h"
#include "reducer/pass.h"

/* A group of reductions that together cured the failure. */
typedef struct {
    HashList keys;
    uint64_t code_size; /* of the case that they were made on */
} Refutation;

/* Start one as `Estimates estimates = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    LIST(Refutation) refutations; /* smallest groups first */
    Map standing;                 /* by a reduction's key: whether it has been proven or doubted */
    double optimism[TIER_COUNT];  /* added to the log-odds of the passes' guesses; learned from the answers */
} Estimates;

void estimates_add(Estimates *estimates, const Reduction *const *group, size_t count, bool fails, uint64_t code_size);
bool estimates_is_proven(const Estimates *estimates, const Reduction *reduction);
/* Corrects each reduction's `chance`; 0 means that it is not worth a test. */
void estimates_weigh(const Estimates *estimates, Arena *scratch, const Program *program, ReductionList reductions);
/* Forgets what was refuted on cases much larger than the present one. False if there was nothing to forget. */
bool estimates_expire(Estimates *estimates, uint64_t code_size);
