/* Weights for mutations. A mutant's yield is credited to all its steps, so one mutation's record is noisy: it is
 * compared with the average, trusted only as it grows, and never moves a weight far. */
#include "generators/engine/schedule.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHT_UNIT = 64,
    MOST_SHIFT = 4, /* a record multiplies or divides a weight by at most this */
    MOST_FOCUSED_FAMILIES = 3
};

static size_t family_length(const char *name) {
    return strcspn(name, "-");
}

/* A pattern is a whole name, a family, or the start of a name followed by a star. */
static bool matches(const char *pattern, const char *name) {
    size_t length = strlen(pattern);
    if (string_ends_with(pattern, "*")) return strncmp(pattern, name, length - 1) == 0;
    return string_equal(pattern, name) || (length == family_length(name) && string_starts_with(name, pattern));
}

static Status refuse_pattern(Arena *arena, const char *pattern, Error *error) {
    StringList names = {0};
    for (size_t i = 0; i < mutation_count; i++) {
        const char *name = mutations[i]->name;
        list_push(arena, &names, name);
        list_push(arena, &names, string_slice(arena, name, family_length(name)));
    }
    const char *near = strings_nearest(names, pattern);
    if (near) return fail(error, STATUS_INVALID, "no mutation is called '%s'; did you mean '%s'?", pattern, near);
    return fail(error, STATUS_INVALID, "no mutation is called '%s'; `cldiverge mutate --list` names them", pattern);
}

static Status set_matching(Arena *arena, StringList patterns, bool value, bool *enabled, Error *error) {
    for (size_t p = 0; p < patterns.count; p++) {
        bool matched = false;
        for (size_t i = 0; i < mutation_count; i++) {
            if (!matches(patterns.at[p], mutations[i]->name)) continue;
            enabled[i] = value;
            matched = true;
        }
        if (!matched) return refuse_pattern(arena, patterns.at[p], error);
    }
    return STATUS_OK;
}

Status schedule_enable(Arena *arena, const GeneratorOptions *options, bool **enabled, Error *error) {
    bool *chosen = NEW_ARRAY(arena, bool, mutation_count);
    for (size_t i = 0; i < mutation_count; i++) chosen[i] = options->only.count == 0;
    TRY(set_matching(arena, options->only, true, chosen, error));
    TRY(set_matching(arena, options->without, false, chosen, error));
    *enabled = chosen;
    for (size_t i = 0; i < mutation_count; i++)
        if (chosen[i]) return STATUS_OK;
    return fail(error, STATUS_INVALID, "--only and --without leave no mutation");
}

/* How many events a mutation had, over how many an average one would have had. Both get a few to start with. */
static double against_average(uint64_t events, uint64_t uses, uint64_t all_events, uint64_t all_uses) {
    const double prior = 4;
    double expected = all_uses ? (double)uses * (double)all_events / (double)all_uses : 0;
    return ((double)events + prior) / (expected + prior);
}

static double shift(const MutationCounts *own, const MutationCounts *all) {
    double features = against_average(own->new_features, own->admitted, all->new_features, all->admitted);
    double found = against_average(own->found, own->admitted, all->found, all->admitted);
    double known = against_average(own->known, own->admitted, all->known, all->admitted);
    return fmin(fmax(sqrt(features) * found / known, 1.0 / MOST_SHIFT), MOST_SHIFT);
}

static uint64_t sum(const uint64_t *weights, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    return total;
}

/* Many bugs need two or three related steps, which an even draw from the whole table seldom brings together. So a
 * family that is singled out gets as much extra weight as all mutations had. */
static void focus_on_families(Arena *arena, uint64_t *weights, Rng *rng) {
    const uint64_t *plain = arena_copy(arena, weights, mutation_count * sizeof *weights);
    uint64_t total = sum(plain, mutation_count);
    for (size_t left = rng_below(rng, MOST_FOCUSED_FAMILIES + 1); left > 0; left--) {
        const char *name = mutations[schedule_draw(rng, plain, mutation_count)]->name;
        const char *family = string_slice(arena, name, family_length(name));
        uint64_t share = 0;
        for (size_t i = 0; i < mutation_count; i++)
            if (matches(family, mutations[i]->name)) share += plain[i];
        for (size_t i = 0; i < mutation_count; i++)
            if (share && matches(family, mutations[i]->name)) weights[i] += plain[i] * total / share;
    }
}

uint64_t *schedule_weights(Arena *arena, const bool *enabled, const MutationCounts *counts, Rng *rng) {
    MutationCounts all = {0};
    for (size_t i = 0; i < mutation_count; i++) {
        all.admitted += counts[i].admitted;
        all.new_features += counts[i].new_features;
        all.found += counts[i].found;
        all.known += counts[i].known;
    }
    uint64_t *weights = NEW_ARRAY(arena, uint64_t, mutation_count);
    for (size_t i = 0; i < mutation_count; i++)
        if (enabled[i]) weights[i] = 1 + (uint64_t)(mutations[i]->weight * WEIGHT_UNIT * shift(&counts[i], &all));
    focus_on_families(arena, weights, rng);
    return weights;
}

size_t schedule_draw(Rng *rng, const uint64_t *weights, size_t count) {
    uint64_t point = rng_below(rng, sum(weights, count));
    for (size_t i = 0; i < count; i++) {
        if (point < weights[i]) return i;
        point -= weights[i];
    }
    return count;
}
