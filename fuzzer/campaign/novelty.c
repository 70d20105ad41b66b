/* A failure with a signature is fresh the first time. One without is a repeat if the case has a telltale: a feature
 * that has gone with that kind of failure too often to be innocent. */
#include "fuzzer/campaign/novelty.h"

enum { TELLTALE_FAILURES = 3, TELLTALE_ODDS = 3, FORESEEN_ODDS = 2 };
/* A telltale all but surely fails in one of its first so many cases. Counting every other pair of a kind and a feature
 * would take memory with each new signature. */
enum { TRIAL_CASES = 24 };

FailureKey failure_key(size_t target, const Outcome *outcome) {
    uint64_t kind = hash_mix(hash_mix(hash_string(outcome->signature), target), outcome->verdict);
    return (FailureKey){.hash = kind | 1, .has_signature = *outcome->signature != '\0'};
}

static bool is_telltale(const Novelty *novelty, uint64_t feature, uint64_t failures, uint64_t odds) {
    return failures >= TELLTALE_FAILURES && failures * odds >= tally_of(&novelty->cases, feature);
}

/* Counts the failure against each feature. Returns whether one of them was a telltale of it before. */
static bool count_failure(Novelty *novelty, HashList features, FailureKey key) {
    bool told = false;
    for (size_t i = 0; i < features.count; i++) {
        uint64_t feature = features.at[i], pair = hash_mix(key.hash, feature);
        if (tally_of(&novelty->cases, feature) > TRIAL_CASES && !tally_has(&novelty->failures, pair)) continue;
        uint64_t before = (*tally_at(&novelty->failures, pair))++;
        told |= is_telltale(novelty, feature, before, TELLTALE_ODDS);
        uint64_t *commonest = tally_at(&novelty->commonest, feature);
        if (*commonest <= before) *commonest = before + 1;
    }
    return told;
}

static bool is_fresh(Novelty *novelty, HashList features, FailureKey key) {
    bool told = count_failure(novelty, features, key);
    return key.has_signature ? ++*tally_at(&novelty->failures, key.hash) == 1 : !told;
}

bool novelty_foresees(const Novelty *novelty, HashList features) {
    for (size_t i = 0; i < features.count; i++) {
        uint64_t feature = features.at[i];
        if (is_telltale(novelty, feature, tally_of(&novelty->commonest, feature), FORESEEN_ODDS)) return true;
    }
    return false;
}

Yield novelty_judge(Novelty *novelty, HashList features, const FailureKey *keys, size_t targets) {
    for (size_t i = 0; i < features.count; i++) ++*tally_at(&novelty->cases, features.at[i]);
    Yield yield = {0};
    for (size_t i = 0; i < targets; i++) {
        if (!keys[i].hash) continue;
        if (is_fresh(novelty, features, keys[i])) {
            yield.new_findings++;
            yield.found_on |= (uint64_t)1 << i;
        } else {
            yield.known_failures++;
        }
    }
    return yield;
}

void novelty_free(Novelty *novelty) {
    tally_free(&novelty->cases);
    tally_free(&novelty->failures);
    tally_free(&novelty->commonest);
}
