/* The source of a campaign's cases: a corpus, the features seen so far, and a schedule over mutations.
 * Between two calls that change it, case n depends on nothing but the seed, the shard and n. */
#pragma once

#include "generators/mutation.h"

typedef struct Generator Generator;
typedef struct ListRecipe ListRecipe;

typedef struct {
    uint64_t seed;
    unsigned shard, shards;   /* shard I of N, from 0; 0 of 0 means the whole stream */
    StringList only, without; /* mutation names, or families as "loop" or "loop-*" */
    const Limits *limits;     /* for every case that is added or made; NULL for the defaults */
    LIST(const Needs *)
    offers; /* of each target, if known: a family that none can run is left out, unless `only` names it */
} GeneratorOptions;

typedef struct {
    Case *c;                     /* admitted; its `origin` names the steps */
    Check check;                 /* with a trace */
    const char *source;          /* the origin without the steps */
    uint64_t hash;               /* case_identity_hash() */
    HashList features;           /* of what ran */
    uint64_t parent_hash;        /* by which generator_learn() finds the parent */
    LIST(size_t) steps, refused; /* indices in `mutations`: those applied, and those tried in vain */
    const ListRecipe *lists;     /* for further lists of host commands, if that is what it varies; else NULL */
} Mutant;

/* What generator_learn() needs of a mutant, in little memory: it may wait long for the targets. */
typedef struct {
    uint64_t hash, parent_hash;
    HashList features;
    LIST(size_t) steps, refused;
    double cost;   /* an estimate of what a driver spends on it */
    bool may_join; /* the corpus */
    Packed c;      /* if so */
} Feedback;

/* What the targets made of a mutant. */
typedef struct {
    unsigned new_findings;
    unsigned known_failures; /* targets on which it failed without a new finding */
    /* Bit i % 64 stands for the campaign's target i. */
    uint64_t ran_on;   /* it was compared there */
    uint64_t found_on; /* it failed there in a new way */
} Yield;

/* Steps tried and admitted; then, of the admitted ones, those in a mutant with new features, a new finding, or
 * known failures alone. */
typedef struct {
    uint64_t tried, admitted, new_features, found, known;
} MutationCounts;

Status generator_new(const GeneratorOptions *options, Generator **out, Error *error);
void generator_free(Generator *generator);
/* Copies a case into the corpus. A `seed` is never evicted. STATUS_INVALID, with the reason, if it is not admitted. */
Status generator_add(Generator *generator, const Case *c, bool seed, Error *error);

/* Case n. False if no mutation led to an admitted case. These three leave the generator alone, and any number
 * of threads may call them at once. */
bool generator_make(const Generator *generator, Arena *arena, uint64_t n, Mutant *out);
/* A mutant of a case that is not in the corpus. `check` has a trace, and `donor` may be NULL. */
bool generator_mutate(const Generator *generator, Arena *arena, const Case *parent, const Check *check,
                      const Case *donor, Rng *rng, Mutant *out);
/* How many cases a campaign should run for the mutant, itself included. */
size_t generator_input_sets(const Mutant *mutant);
/* The same program (the same `program` pointer) with other input data or host commands, admitted. It needs no new
 * compilation. */
bool generator_vary_inputs(const Generator *generator, Arena *arena, const Mutant *mutant, Rng *rng, Case **out,
                           Check *check);

/* It shares nothing with the mutant. */
const Feedback *generator_feedback(const Generator *generator, Arena *arena, const Mutant *mutant);
/* Feedback, given in the order of n. Returns whether the mutant joined the corpus, which stays bounded. */
bool generator_learn(Generator *generator, const Feedback *feedback, Yield yield);

size_t generator_corpus_size(const Generator *generator);
const Case *generator_corpus_case(const Generator *generator, Arena *arena, size_t index, bool *is_seed);
size_t generator_feature_count(const Generator *generator);
/* One for each of `mutations`. Writable, so that a resumed campaign can restore them. */
MutationCounts *generator_counts(Generator *generator);

/* Pairs of executed constructs, types and address spaces, as hashes. `check` has a trace. */
HashList case_features(Arena *arena, const Case *c, const Check *check);
/* Whether a mutant is small and plain enough to be a good parent. */
bool case_may_breed(const Case *c, const Check *check);
