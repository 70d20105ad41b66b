/* The bookkeeping behind estimates.h. */
#include "reducer/estimates.h"

#include <math.h>

static const double PROVEN_CHANCE = 0.99, DOUBTED_CHANCE = 0.15, NEGLIGIBLE_CHANCE = 0.005;
/* A refutation expires when the case has shrunk to this share of its size. */
static const double EXPIRY = 0.7;
static const double LEARNING_RATE = 0.3, MOST_OPTIMISM = 1.5;

/* Proven: it was part of a case that failed. Doubted: since then, if ever, it was refuted on a larger case. */
enum { STANDING_PROVEN = 1, STANDING_DOUBTED = 2 };

static uint64_t standing_of(const Estimates *estimates, uint64_t key) {
    const MapEntry *entry = map_find(&estimates->standing, key);
    return entry ? entry->number : 0;
}

/* Some faults survive nearly any reduction and some hardly any, and all survive fewer as the case shrinks. */
static void learn(Estimates *estimates, const Reduction *const *group, size_t count, bool fails) {
    double expected = 1;
    for (size_t i = 0; i < count; i++) {
        if (estimates_is_proven(estimates, group[i])) return;
        expected *= group[i]->chance;
    }
    if (count == 0) return;
    double *optimism = &estimates->optimism[group[0]->pass->tier];
    *optimism = fmax(-MOST_OPTIMISM, fmin(MOST_OPTIMISM, *optimism + (LEARNING_RATE * (fails - expected))));
}

static double adjusted(double chance, double optimism) {
    double odds = exp(optimism) * chance / (1 - chance);
    return odds / (1 + odds);
}

void estimates_add(Estimates *estimates, const Reduction *const *group, size_t count, bool fails, uint64_t code_size) {
    learn(estimates, group, count, fails);
    if (fails) {
        for (size_t i = 0; i < count; i++)
            map_entry(estimates->arena, &estimates->standing, group[i]->key)->number = STANDING_PROVEN;
        return;
    }
    Refutation refutation = {.code_size = code_size};
    for (size_t i = 0; i < count; i++) list_push(estimates->arena, &refutation.keys, group[i]->key);
    size_t place = estimates->refutations.count;
    while (place > 0 && estimates->refutations.at[place - 1].keys.count > count) place--;
    list_insert(estimates->arena, &estimates->refutations, place, refutation);
}

bool estimates_is_proven(const Estimates *estimates, const Reduction *reduction) {
    return standing_of(estimates, reduction->key) == STANDING_PROVEN;
}

static Reduction *find_reduction(const Map *by_key, uint64_t key) {
    const MapEntry *entry = map_find(by_key, key);
    return entry ? entry->pointer : NULL;
}

static void share_blame(const Estimates *estimates, const Map *by_key, HashList keys) {
    double all_harmless = 1;
    for (size_t i = 0; i < keys.count; i++) {
        const Reduction *reduction = find_reduction(by_key, keys.at[i]);
        if (reduction) all_harmless *= reduction->chance;
        /* A member that went away untested may have been the one to blame. */
        if (!reduction && !(standing_of(estimates, keys.at[i]) & STANDING_PROVEN)) return;
    }
    for (size_t i = 0; i < keys.count; i++) {
        Reduction *reduction = find_reduction(by_key, keys.at[i]);
        if (!reduction) continue;
        reduction->chance = 1 - ((1 - reduction->chance) / (1 - all_harmless));
        if (reduction->chance < NEGLIGIBLE_CHANCE) reduction->chance = 0;
    }
}

/* What holds a needed part is needed too. */
static void spare_containers(Arena *scratch, const Program *program, ReductionList reductions) {
    bool *needed = NEW_ARRAY(scratch, bool, program->nodes.count);
    for (size_t i = 0; i < reductions.count; i++) {
        if (!reductions.at[i].erases || reductions.at[i].chance > 0) continue;
        for (const Node *above = reductions.at[i].node->parent; above; above = above->parent) needed[above->id] = true;
    }
    for (size_t i = 0; i < reductions.count; i++)
        if (reductions.at[i].erases && needed[reductions.at[i].node->id]) reductions.at[i].chance = 0;
}

void estimates_weigh(const Estimates *estimates, Arena *scratch, const Program *program, ReductionList reductions) {
    Map by_key = {0};
    for (size_t i = 0; i < reductions.count; i++) {
        Reduction *reduction = &reductions.at[i];
        reduction->chance = adjusted(reduction->chance, estimates->optimism[reduction->pass->tier]);
        if (estimates_is_proven(estimates, reduction)) {
            reduction->chance = PROVEN_CHANCE;
        } else if (standing_of(estimates, reduction->key) & STANDING_DOUBTED) {
            reduction->chance = fmin(reduction->chance, DOUBTED_CHANCE);
        }
        map_entry(scratch, &by_key, reduction->key)->pointer = reduction;
    }
    for (size_t i = 0; i < estimates->refutations.count; i++)
        share_blame(estimates, &by_key, estimates->refutations.at[i].keys);
    spare_containers(scratch, program, reductions);
}

bool estimates_expire(Estimates *estimates, uint64_t code_size) {
    size_t kept = 0, count = estimates->refutations.count;
    for (size_t i = 0; i < count; i++) {
        Refutation refutation = estimates->refutations.at[i];
        if ((double)code_size > EXPIRY * (double)refutation.code_size) {
            estimates->refutations.at[kept++] = refutation;
            continue;
        }
        for (size_t k = 0; k < refutation.keys.count; k++)
            map_entry(estimates->arena, &estimates->standing, refutation.keys.at[k])->number |= STANDING_DOUBTED;
    }
    estimates->refutations.count = kept;
    return kept < count;
}
