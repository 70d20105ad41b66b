/* Tells the generator whether a failure is of a fresh kind. Reductions would know better, but they finish whenever
 * they do; this depends only on the order of the cases, so a campaign repeats. */
#pragma once

#include "core/base/tally.h"
#include "fuzzer/target/runner.h"
#include "generators/generator.h"

/* A zeroed Novelty has seen nothing. */
typedef struct {
    Tally cases;     /* by feature: how many cases had it */
    Tally failures;  /* by kind, and by kind and feature: how many failed so */
    Tally commonest; /* by feature: the most of its cases that failed in any one way */
} Novelty;

/* The kind of one target's failure on a case. A zeroed FailureKey is none. */
typedef struct {
    uint64_t hash;      /* of the target, the verdict and the signature */
    bool has_signature; /* the kind alone names the bug */
} FailureKey;

FailureKey failure_key(size_t target, const Outcome *outcome);
/* Every case is given, failing or not, with one key for each target. */
Yield novelty_judge(Novelty *novelty, HashList features, const FailureKey *keys, size_t targets);
/* Whether a case with these features is more likely than not to repeat an earlier failure. */
bool novelty_foresees(const Novelty *novelty, HashList features);
void novelty_free(Novelty *novelty);
