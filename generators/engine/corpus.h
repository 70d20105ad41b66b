/* The parents of new mutants, and the features seen so far. A zeroed Corpus is an empty one. */
#pragma once

#include "core/base/tally.h"
#include "generators/engine/step.h"
#include "generators/generator.h"

enum { CORPUS_CAPACITY = 400 }; /* besides the seeds */

typedef struct {
    Arena arena;      /* the entry lives in it */
    const char *name; /* for the `origin` of its children */
    uint64_t hash;
    const Case *seed; /* NULL for a mutant, which is packed: there are many, and each is seldom drawn */
    Packed mutant;
    double cost; /* of compiling and running it */
    HashList features;
    double rarity; /* the sum over its features of one over the number of entries that have it */
    struct {
        unsigned all, novel, found, known;
    } children;
} Entry;

typedef struct {
    Arena arena;
    LIST(Entry *) entries;
    size_t seeds;
    Tally holders; /* for each feature that any entry ever had, how many have it now */
    Tally seen;    /* features of all mutants */
} Corpus;

/* What a driver spends on a case, in units of an empty kernel's compilation. */
double case_cost(const Case *c, const Check *check);

void corpus_free(Corpus *corpus);
/* Copies and checks the case, and evicts the entry with the lowest score if the corpus is full. */
Status corpus_add(Corpus *corpus, const Case *c, bool is_seed, const Limits *limits, Error *error);
const Case *entry_case(Arena *arena, const Entry *entry);
/* Checks it anew, since a check takes far more memory than time. It is not defined only if memory ran out. */
CheckedCase entry_checked(Arena *arena, const Entry *entry);
/* Whether any of the features is new to all mutants; they count as seen from now on. */
bool corpus_see(Corpus *corpus, HashList features);
/* Whether one of the features has never been an entry's. Once that is false, it stays so. */
bool corpus_lacks(const Corpus *corpus, HashList features);
/* NULL if it was evicted. */
Entry *corpus_find(const Corpus *corpus, uint64_t hash);
/* The index of a parent. The corpus must not be empty. */
size_t corpus_draw(Arena *arena, const Corpus *corpus, Rng *rng);
