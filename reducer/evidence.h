/* What the answers so far say about each edit. Edits are tried in groups, so "it no longer fails" blames one member
 * without naming it; Bayes' rule shares the blame, as in probabilistic delta debugging. Unlike there, the groups are
 * kept, so that when all members but one have been cleared the last is known without a test. */
#pragma once

#include "core/base/map.h"
#include "reducer/pass.h"

/* A group of edits that together cured the failure. */
typedef struct {
    HashList keys;
    uint64_t code_size; /* of the case that they were made on */
} Refutation;

/* Start one as `Evidence evidence = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    LIST(Refutation) refutations; /* smallest groups first */
    Map standing;                 /* by an edit's key: whether it has been proven or doubted */
    double optimism[TIER_COUNT];  /* added to the log-odds of the passes' guesses; learned from the answers */
} Evidence;

void evidence_add(Evidence *evidence, const Reduction *const *group, size_t count, bool fails, uint64_t code_size);
bool evidence_is_proven(const Evidence *evidence, const Reduction *edit);
/* Corrects each edit's `chance`; 0 means that it is not worth a test. */
void evidence_weigh(const Evidence *evidence, Arena *scratch, const Program *program, ReductionList edits);
/* Forgets what was refuted on cases much larger than the present one. False if there was nothing to forget. */
bool evidence_expire(Evidence *evidence, uint64_t code_size);
