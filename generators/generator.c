/* The generator joins the engine's parts: the corpus gives a parent, the schedule gives weights, and the stack
 * makes the mutant. All chance comes from the case's number, and all state changes in generator_learn(). */
#include "generators/generator.h"

#include "core/base/version.h"
#include "core/case/link.h"
#include "generators/engine/corpus.h"
#include "generators/engine/lists.h"
#include "generators/engine/schedule.h"
#include "generators/engine/stack.h"
#include "generators/host/inputs.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PARENTS_TRIED = 8, MOST_INPUTS_TRIED = 4, INPUT_SETS = 3 };

struct Generator {
    Arena arena;
    uint64_t seed;
    unsigned shard, shards;
    Limits limits;
    bool *enabled;
    MutationCounts *counts;
    Payoffs payoffs;
    Corpus corpus;
    RecentPrograms recent;
};

Status generator_new(const GeneratorOptions *options, Generator **out, Error *error) {
    Arena arena = {0};
    Generator *generator = NEW(&arena, Generator);
    generator->seed = options->seed;
    generator->shard = options->shard;
    generator->shards = options->shards ? options->shards : 1;
    generator->limits = options->limits ? *options->limits : DEFAULT_LIMITS;
    generator->counts = NEW_ARRAY(&arena, MutationCounts, mutation_count);
    Status status = schedule_enable(&arena, options, &generator->enabled, error);
    generator->arena = arena;
    if (status == STATUS_OK)
        *out = generator;
    else
        generator_free(generator);
    return status;
}

void generator_free(Generator *generator) {
    if (!generator) return;
    corpus_free(&generator->corpus);
    arena_free(&generator->arena); /* the generator lives in it */
}

Status generator_add(Generator *generator, const Case *c, bool seed, Error *error) {
    Corpus *corpus = &generator->corpus;
    TRY(corpus_add(corpus, c, seed, &generator->limits, error));
    recent_add(&generator->recent, corpus->entries.at[corpus->entries.count - 1]->hash);
    return STATUS_OK;
}

static bool build(const Generator *generator, Arena *arena, const CheckedCase *parent, const Case *donor, Rng *rng,
                  Mutant *out) {
    StackOptions options = {
        .parent = parent, .donor = donor, .recent = &generator->recent, .limits = &generator->limits};
    uint64_t *weights = schedule_weights(arena, generator->enabled, generator->counts, &generator->payoffs, rng);
    options.weights = weights;
    out->steps.count = 0; /* of an earlier try that went past the limits */
    size_t first = schedule_draw(rng, options.weights, mutation_count);
    if (parent->c->launches.count == 0 || (first < mutation_count && mutations[first]->on_commands))
        return lists_start(arena, parent, options.weights, &generator->limits, rng, out);
    for (size_t i = 0; i < mutation_count; i++)
        if (mutations[i]->on_commands) weights[i] = 0;
    return stack_build(arena, &options, rng, out);
}

static void record_origin(Arena *arena, Mutant *mutant, const char *source) {
    Text text = {.arena = arena};
    text_format(&text, "cldiverge %s %s steps", CLDIVERGE_VERSION, source);
    for (size_t i = 0; i < mutant->steps.count; i++) text_format(&text, " %s", mutations[mutant->steps.at[i]]->name);
    mutant->source = source;
    mutant->c->origin = text_string(&text);
}

bool generator_make(const Generator *generator, Arena *arena, uint64_t n, Mutant *out) {
    const Corpus *corpus = &generator->corpus;
    uint64_t number = n * generator->shards + generator->shard;
    Rng rng = {hash_mix(hash_mix(0, generator->seed), number)};
    *out = (Mutant){0};
    for (int tried = 0; corpus->entries.count && tried < MOST_PARENTS_TRIED; tried++) {
        const Entry *parent = corpus->entries.at[corpus_draw(arena, corpus, &rng)];
        const Entry *donor = corpus->entries.at[corpus_draw(arena, corpus, &rng)];
        Arena scratch = {0};
        CheckedCase checked = entry_checked(&scratch, parent);
        bool built = checked.check.verdict == CHECK_DEFINED &&
                     build(generator, arena, &checked, entry_case(&scratch, donor), &rng, out);
        arena_free(&scratch);
        if (!built) continue;
        out->parent_hash = parent->hash;
        record_origin(
            arena, out,
            string_format(arena, "seed %" PRIu64 " case %" PRIu64 " parent %s", generator->seed, number, parent->name));
        return true;
    }
    return false;
}

bool generator_mutate(const Generator *generator, Arena *arena, const Case *parent, const Check *check,
                      const Case *donor, Rng *rng, Mutant *out) {
    *out = (Mutant){.parent_hash = case_program_hash(parent)};
    const char *source = string_format(arena, "seed %" PRIu64 " parent %016" PRIx64, rng->state, out->parent_hash);
    CheckedCase checked = checked_case_of(arena, parent, check);
    if (!build(generator, arena, &checked, donor, rng, out)) return false;
    record_origin(arena, out, source);
    return true;
}

size_t generator_input_sets(const Mutant *mutant) {
    return mutant->lists ? LISTS_A_MUTANT : INPUT_SETS;
}

/* Its origin is the mutant's, with its own steps. */
static bool vary_list(const Generator *generator, Arena *arena, const Mutant *mutant, Rng *rng, Case **out,
                      Check *check) {
    Mutant list = {0};
    bool drawn = false;
    for (unsigned tried = 0; tried < MOST_INPUTS_TRIED && !drawn; tried++)
        drawn = lists_draw(arena, mutant->lists, &generator->limits, rng, &list);
    if (!drawn) return false;
    record_origin(arena, &list, mutant->source);
    *out = list.c;
    *check = list.check;
    return true;
}

bool generator_vary_inputs(const Generator *generator, Arena *arena, const Mutant *mutant, Rng *rng, Case **out,
                           Check *check) {
    if (mutant->lists) return vary_list(generator, arena, mutant, rng, out, check);
    if (case_is_large(mutant->c)) return false;      /* its data then costs more than compiling does */
    if (mutant->c->program->has_state) return false; /* each input needs a build of its own */
    if (mutant->steps.count && mutations[mutant->steps.at[mutant->steps.count - 1]]->stands_alone) return false;
    /* New data may be a loop's bound, and that should be found out cheaply. */
    uint64_t budget = 4 * mutant->check.steps + STEP_BUDGET / 50;
    if (budget > STEP_BUDGET) budget = mutant->check.steps > STEP_BUDGET ? mutant->check.steps : STEP_BUDGET;
    CheckOptions options = {.limits = generator->limits, .trace = true};
    if (budget < options.limits.steps) options.limits.steps = budget;
    for (unsigned tried = 0; tried < MOST_INPUTS_TRIED; tried++) {
        Case *c = case_share_program(arena, mutant->c);
        /* The likeliest reason for a refusal is one buffer that the kernel takes sizes from, so change fewer. */
        bool changed = inputs_change_buffers(arena, c, &mutant->check, 1U << tried, rng);
        if (!changed || rng_one_in(rng, 3)) changed |= inputs_change_argument(arena, c, rng);
        if (!changed) continue;
        check_case(arena, c, &options, check);
        if (check->verdict != CHECK_DEFINED || !step_is_short_running(check, &mutant->check)) continue;
        if (!case_bytes_written(c, check)) continue;
        *out = c;
        return true;
    }
    return false;
}

const Feedback *generator_feedback(const Generator *generator, Arena *arena, const Mutant *mutant) {
    Feedback feedback = {.hash = mutant->hash, .parent_hash = mutant->parent_hash};
    feedback.cost = case_cost(mutant->c, &mutant->check);
    feedback.may_join = case_may_breed(mutant->c, &mutant->check) && corpus_lacks(&generator->corpus, mutant->features);
    for (size_t i = 0; i < mutant->steps.count; i++) feedback.may_join &= !mutations[mutant->steps.at[i]]->optional;
    feedback.may_join &= !mutant->lists && !case_is_linked(mutant->c); /* which cannot share a build */
    if (feedback.may_join) feedback.c = case_pack(arena, mutant->c);
    list_copy(arena, &feedback.features, &mutant->features);
    list_copy(arena, &feedback.steps, &mutant->steps);
    list_copy(arena, &feedback.refused, &mutant->refused);
    return arena_copy(arena, &feedback, sizeof feedback);
}

static void credit_mutations(Generator *generator, const Feedback *feedback, bool novel, Yield yield) {
    for (size_t i = 0; i < feedback->refused.count; i++) generator->counts[feedback->refused.at[i]].tried++;
    for (size_t i = 0; i < feedback->steps.count; i++) {
        MutationCounts *counts = &generator->counts[feedback->steps.at[i]];
        counts->tried++;
        counts->admitted++;
        size_t first = 0;
        while (feedback->steps.at[first] != feedback->steps.at[i]) first++;
        if (first < i) continue;
        counts->new_features += novel;
        counts->found += yield.new_findings > 0;
        counts->known += yield.known_failures > 0 && !yield.new_findings;
    }
}

bool generator_learn(Generator *generator, const Feedback *feedback, Yield yield) {
    Corpus *corpus = &generator->corpus;
    bool novel = corpus_see(corpus, feedback->features);
    credit_mutations(generator, feedback, novel, yield);
    schedule_credit(&generator->arena, &generator->payoffs, feedback, yield);
    recent_add(&generator->recent, feedback->hash);
    Entry *parent = corpus_find(corpus, feedback->parent_hash);
    if (parent) {
        parent->children.all++;
        parent->children.novel += novel;
        parent->children.found += yield.new_findings > 0;
        parent->children.known += yield.known_failures > 0 && !yield.new_findings;
    }
    /* The children of a failing case would fail in the same way, and that would hide whatever else they hold. */
    if (yield.new_findings || yield.known_failures || !feedback->may_join) return false;
    if (!corpus_lacks(corpus, feedback->features) || corpus_find(corpus, feedback->hash)) return false;
    Arena scratch = {0};
    Status status = corpus_add(corpus, case_unpack(&scratch, feedback->c), false, &generator->limits, NULL);
    arena_free(&scratch);
    return status == STATUS_OK;
}

size_t generator_corpus_size(const Generator *generator) {
    return generator->corpus.entries.count;
}

const Case *generator_corpus_case(const Generator *generator, Arena *arena, size_t index, bool *is_seed) {
    const Entry *entry = generator->corpus.entries.at[index];
    if (is_seed) *is_seed = entry->seed != NULL;
    return entry_case(arena, entry);
}

size_t generator_feature_count(const Generator *generator) {
    return generator->corpus.seen.map.count;
}

MutationCounts *generator_counts(Generator *generator) {
    return generator->counts;
}
