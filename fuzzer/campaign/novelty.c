/* A failure with a signature is fresh the first time. One without is a repeat if the case has a telltale: a feature
 * that has gone with that kind of failure too often to be innocent. */
#include "fuzzer/campaign/novelty.h"

enum { TELLTALE_FAILURES = 3, TELLTALE_ODDS = 3 };

Mishap mishap_of(size_t device, const Outcome *outcome) {
    uint64_t kind = hash_mix(hash_mix(hash_string(outcome->signature), device), outcome->verdict);
    return (Mishap){.kind = kind | 1, .has_signature = *outcome->signature != '\0'};
}

static bool is_fresh(Novelty *novelty, HashList features, Mishap mishap) {
    if (mishap.has_signature) return map_add(&novelty->arena, &novelty->failures, mishap.kind);
    bool fresh = true;
    for (size_t i = 0; i < features.count; i++) {
        MapEntry *failed = map_entry(&novelty->arena, &novelty->failures, hash_mix(mishap.kind, features.at[i]));
        uint64_t cases = map_find(&novelty->cases, features.at[i])->number;
        if (failed->number >= TELLTALE_FAILURES && failed->number * TELLTALE_ODDS >= cases) fresh = false;
        failed->number++;
    }
    return fresh;
}

Yield novelty_judge(Novelty *novelty, HashList features, const Mishap *mishaps, size_t devices) {
    for (size_t i = 0; i < features.count; i++) map_entry(&novelty->arena, &novelty->cases, features.at[i])->number++;
    Yield yield = {0};
    for (size_t i = 0; i < devices; i++) {
        if (!mishaps[i].kind) continue;
        if (is_fresh(novelty, features, mishaps[i]))
            yield.new_findings++;
        else
            yield.known_failures++;
    }
    return yield;
}

void novelty_free(Novelty *novelty) {
    arena_free(&novelty->arena);
}
