/* The bookkeeping behind evidence.h. */
#include "reducer/evidence.h"

#include <math.h>

static const double PROVEN_CHANCE = 0.99, DOUBTED_CHANCE = 0.15, NEGLIGIBLE_CHANCE = 0.005;
/* A refutation expires when the case has shrunk to this share of its size. */
static const double EXPIRY = 0.7;
static const double LEARNING_RATE = 0.3, MOST_OPTIMISM = 1.5;

/* Proven: it was part of a case that failed. Doubted: since then, if ever, it was refuted on a larger case. */
enum { STANDING_PROVEN = 1, STANDING_DOUBTED = 2 };

static uint64_t standing_of(const Evidence *evidence, uint64_t key) {
    const MapEntry *entry = map_find(&evidence->standing, key);
    return entry ? entry->number : 0;
}

/* Some faults survive nearly any edit and some hardly any, and all grow touchier as the case shrinks. */
static void learn(Evidence *evidence, const Reduction *const *group, size_t count, bool fails) {
    double expected = 1;
    for (size_t i = 0; i < count; i++) {
        if (evidence_is_proven(evidence, group[i])) return;
        expected *= group[i]->chance;
    }
    if (count == 0) return;
    double *optimism = &evidence->optimism[group[0]->pass->tier];
    *optimism = fmax(-MOST_OPTIMISM, fmin(MOST_OPTIMISM, *optimism + (LEARNING_RATE * (fails - expected))));
}

static double adjusted(double chance, double optimism) {
    double odds = exp(optimism) * chance / (1 - chance);
    return odds / (1 + odds);
}

void evidence_add(Evidence *evidence, const Reduction *const *group, size_t count, bool fails, uint64_t code_size) {
    learn(evidence, group, count, fails);
    if (fails) {
        for (size_t i = 0; i < count; i++)
            map_entry(evidence->arena, &evidence->standing, group[i]->key)->number = STANDING_PROVEN;
        return;
    }
    Refutation refutation = {.code_size = code_size};
    for (size_t i = 0; i < count; i++) list_push(evidence->arena, &refutation.keys, group[i]->key);
    size_t place = evidence->refutations.count;
    while (place > 0 && evidence->refutations.at[place - 1].keys.count > count) place--;
    list_insert(evidence->arena, &evidence->refutations, place, refutation);
}

bool evidence_is_proven(const Evidence *evidence, const Reduction *edit) {
    return standing_of(evidence, edit->key) == STANDING_PROVEN;
}

static Reduction *find_edit(const Map *by_key, uint64_t key) {
    const MapEntry *entry = map_find(by_key, key);
    return entry ? entry->pointer : NULL;
}

static void share_blame(const Evidence *evidence, const Map *by_key, HashList keys) {
    double all_harmless = 1;
    for (size_t i = 0; i < keys.count; i++) {
        const Reduction *edit = find_edit(by_key, keys.at[i]);
        if (edit) all_harmless *= edit->chance;
        /* A member that went away untested may have been the one to blame. */
        if (!edit && !(standing_of(evidence, keys.at[i]) & STANDING_PROVEN)) return;
    }
    for (size_t i = 0; i < keys.count; i++) {
        Reduction *edit = find_edit(by_key, keys.at[i]);
        if (!edit) continue;
        edit->chance = 1 - ((1 - edit->chance) / (1 - all_harmless));
        if (edit->chance < NEGLIGIBLE_CHANCE) edit->chance = 0;
    }
}

/* What holds a needed part is needed too. */
static void spare_containers(Arena *scratch, const Program *program, ReductionList edits) {
    bool *needed = NEW_ARRAY(scratch, bool, program->nodes.count);
    for (size_t i = 0; i < edits.count; i++) {
        if (!edits.at[i].erases || edits.at[i].chance > 0) continue;
        for (const Node *above = edits.at[i].node->parent; above; above = above->parent) needed[above->id] = true;
    }
    for (size_t i = 0; i < edits.count; i++)
        if (edits.at[i].erases && needed[edits.at[i].node->id]) edits.at[i].chance = 0;
}

void evidence_weigh(const Evidence *evidence, Arena *scratch, const Program *program, ReductionList edits) {
    Map by_key = {0};
    for (size_t i = 0; i < edits.count; i++) {
        Reduction *edit = &edits.at[i];
        edit->chance = adjusted(edit->chance, evidence->optimism[edit->pass->tier]);
        if (evidence_is_proven(evidence, edit)) {
            edit->chance = PROVEN_CHANCE;
        } else if (standing_of(evidence, edit->key) & STANDING_DOUBTED) {
            edit->chance = fmin(edit->chance, DOUBTED_CHANCE);
        }
        map_entry(scratch, &by_key, edit->key)->pointer = edit;
    }
    for (size_t i = 0; i < evidence->refutations.count; i++)
        share_blame(evidence, &by_key, evidence->refutations.at[i].keys);
    spare_containers(scratch, program, edits);
}

bool evidence_expire(Evidence *evidence, uint64_t code_size) {
    size_t kept = 0, count = evidence->refutations.count;
    for (size_t i = 0; i < count; i++) {
        Refutation refutation = evidence->refutations.at[i];
        if ((double)code_size > EXPIRY * (double)refutation.code_size) {
            evidence->refutations.at[kept++] = refutation;
            continue;
        }
        for (size_t k = 0; k < refutation.keys.count; k++)
            map_entry(evidence->arena, &evidence->standing, refutation.keys.at[k])->number |= STANDING_DOUBTED;
    }
    evidence->refutations.count = kept;
    return kept < count;
}
