/* Weights for mutations. A mutant's yield is credited to all its steps, so one mutation's record is noisy: it is
 * compared with the average, trusted only as it grows, and never moves a weight far. Targets differ in what
 * they get wrong, and an average over them would follow the one with the most bugs. So each mutant is made for one. */
#include "generators/engine/schedule.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHT_UNIT = 64,
    MOST_SHIFT = 4, /* a record multiplies or divides a weight by at most this */
    MOST_FOCUSED_FAMILIES = 3,
    OPTIONAL_ODDS = 4, /* one mutant in so many gets an optional family, and one in so many of those a second */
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

static bool is_offered(Optional optional, const GeneratorOptions *options) {
    static const Feature features[OPTIONAL_COUNT] = {[OPTIONAL_SUB_GROUPS] = FEATURE_SUB_GROUPS,
                                                     [OPTIONAL_COLLECTIVES] = FEATURE_COLLECTIVES,
                                                     [OPTIONAL_GENERIC] = FEATURE_GENERIC,
                                                     [OPTIONAL_PROGRAM_VARIABLES] = FEATURE_PROGRAM_VARIABLES,
                                                     [OPTIONAL_HALF] = FEATURE_HALF,
                                                     [OPTIONAL_READ_WRITE_IMAGES] = FEATURE_READ_WRITE_IMAGES};
    const char *feature = feature_info(features[optional])->name;
    for (size_t i = 0; i < options->offers.count; i++) {
        const Needs *offers = options->offers.at[i];
        if (optional == OPTIONAL_NON_UNIFORM ? offers->non_uniform_groups
                                             : !feature || strings_contain(offers->extensions, feature))
            return true;
    }
    return options->offers.count == 0;
}

Status schedule_enable(Arena *arena, const GeneratorOptions *options, bool **enabled, Error *error) {
    bool *chosen = NEW_ARRAY(arena, bool, mutation_count);
    for (size_t i = 0; i < mutation_count; i++)
        chosen[i] = options->only.count == 0 && is_offered(mutations[i]->optional, options);
    TRY(set_matching(arena, options->only, true, chosen, error));
    TRY(set_matching(arena, options->without, false, chosen, error));
    *enabled = chosen;
    for (size_t i = 0; i < mutation_count; i++)
        if (chosen[i]) return STATUS_OK;
    return fail(error, STATUS_INVALID, "--only and --without leave no mutation");
}

/* How many events a mutation had, over how many an average one would have had. Both get a few to start with. */
static double against_average(double events, double uses, double all_events, double all_uses) {
    const double prior = 4;
    double expected = all_uses > 0 ? uses * all_events / all_uses : 0;
    return (events + prior) / (expected + prior);
}

static double bounded(double shift) {
    return fmin(fmax(shift, 1.0 / MOST_SHIFT), MOST_SHIFT);
}

static double mutation_shift(const MutationCounts *own, const MutationCounts *all) {
    double uses = (double)own->admitted, all_uses = (double)all->admitted;
    double features = against_average((double)own->new_features, uses, (double)all->new_features, all_uses);
    double found = against_average((double)own->found, uses, (double)all->found, all_uses);
    double known = against_average((double)own->known, uses, (double)all->known, all_uses);
    return bounded(sqrt(features) * found / known);
}

/* A family's mutations stand together in the table. */
static size_t family_of(size_t mutation) {
    const char *name = mutations[mutation]->name;
    while (mutation > 0 && strncmp(mutations[mutation - 1]->name, name, family_length(name) + 1) == 0) mutation--;
    return mutation;
}

static void add_payoff(Payoff *sum, Payoff payoff, double share) {
    sum->cost += share * payoff.cost;
    sum->found += share * payoff.found;
}

void schedule_credit(Arena *arena, Payoffs *payoffs, const Feedback *feedback, Yield yield) {
    for (size_t target = 0; target < MOST_TARGETS; target++) {
        if (!(yield.ran_on >> target & 1)) continue;
        if (!payoffs->families[target]) payoffs->families[target] = NEW_ARRAY(arena, Payoff, mutation_count);
        Payoff payoff = {feedback->cost, (double)(yield.found_on >> target & 1)};
        add_payoff(&payoffs->all[target], payoff, 1);
        for (size_t i = 0; i < feedback->steps.count; i++)
            add_payoff(&payoffs->families[target][family_of(feedback->steps.at[i])], payoff,
                       1 / (double)feedback->steps.count);
    }
}

/* MOST_TARGETS if none has run a case. */
static size_t draw_target(const Payoffs *payoffs, Rng *rng) {
    uint64_t weights[MOST_TARGETS];
    for (size_t i = 0; i < MOST_TARGETS; i++) weights[i] = payoffs->families[i] != NULL;
    return schedule_draw(rng, weights, MOST_TARGETS);
}

/* New failures for the cost. Known ones already count against the mutation's own record. */
static double family_shift(const Payoffs *payoffs, size_t target, size_t mutation) {
    if (target == MOST_TARGETS) return 1;
    const Payoff *own = &payoffs->families[target][family_of(mutation)], *all = &payoffs->all[target];
    return bounded(against_average(own->found, own->cost, all->found, all->cost));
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

/* Leaves the weights of at most two optional families, and raises each to about half of all the others. */
static void choose_optional(uint64_t *weights, bool for_certain, Rng *rng) {
    uint64_t shares[OPTIONAL_COUNT] = {0}, left[OPTIONAL_COUNT] = {0};
    for (size_t i = 0; i < mutation_count; i++) shares[mutations[i]->optional] += weights[i];
    memcpy(left + 1, shares + 1, sizeof left - sizeof *left);
    bool chosen[OPTIONAL_COUNT] = {0};
    for (int i = 0; i < 2 && sum(left, OPTIONAL_COUNT) && ((for_certain && i == 0) || rng_one_in(rng, OPTIONAL_ODDS));
         i++) {
        size_t optional = schedule_draw(rng, left, OPTIONAL_COUNT);
        chosen[optional] = true;
        left[optional] = 0;
    }
    for (size_t i = 0; i < mutation_count; i++) {
        Optional optional = mutations[i]->optional;
        if (optional && weights[i])
            weights[i] = chosen[optional] ? weights[i] + weights[i] * shares[OPTIONAL_NONE] / 2 / shares[optional] : 0;
    }
}

/* Most of the other mutations are switched off. */
static bool is_narrowed(const bool *enabled) {
    size_t plain = 0, on = 0;
    for (size_t i = 0; i < mutation_count; i++) {
        plain += !mutations[i]->optional;
        on += !mutations[i]->optional && enabled[i];
    }
    return on < plain / 2;
}

uint64_t *schedule_weights(Arena *arena, const bool *enabled, const MutationCounts *counts, const Payoffs *payoffs,
                           Rng *rng) {
    MutationCounts all = {0};
    for (size_t i = 0; i < mutation_count; i++) {
        all.admitted += counts[i].admitted;
        all.new_features += counts[i].new_features;
        all.found += counts[i].found;
        all.known += counts[i].known;
    }
    uint64_t *weights = NEW_ARRAY(arena, uint64_t, mutation_count);
    size_t target = draw_target(payoffs, rng);
    for (size_t i = 0; i < mutation_count; i++) {
        double shift = mutation_shift(&counts[i], &all) * family_shift(payoffs, target, i);
        if (enabled[i]) weights[i] = 1 + (uint64_t)(mutations[i]->weight * WEIGHT_UNIT * shift);
    }
    choose_optional(weights, is_narrowed(enabled), rng);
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
