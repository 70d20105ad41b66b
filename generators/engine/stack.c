/* Stacks steps. A driver's fixed cost for a kernel is far above the checker's cost for a step, so a mutant takes
 * several, and a step that is refused is simply replaced by another. */
#include "generators/engine/stack.h"

#include "generators/engine/schedule.h"

#include <string.h>

enum {
    LEAST_STEPS = 2,
    MOST_STEPS = 8,
    SMALL_STEP_NODES = 40, /* a step that adds fewer counts as half: it costs a driver next to nothing */
    MOST_EXTRA_STEPS = 4,  /* to get away from a program that was made before */
    MOST_REFUSALS = 24,
    /* In nodes. A large mutant that fails hides its other parts, and is slow to reduce. */
    LEAST_GROWTH = 60,
    MOST_GROWTH = 360,
    ENOUGH_EFFORT = 2 * STEP_BUDGET,
    HOLLOW_STEP_ODDS = 6
};

typedef struct {
    const Recipe *recipe;
    Rng *rng;
    Arena *arena; /* the mutant's */
    Mutant *mutant;
    Arena held; /* the newest specimen lives here */
    Specimen specimen;
    uint64_t *weights; /* zero for a mutation that has no site in this specimen */
    uint64_t effort;
    size_t enough_nodes;
    size_t half_steps;
    unsigned refusals;
} Stack;

void recall_add(Recall *recall, uint64_t hash) {
    recall->hashes[hash % COUNT_OF(recall->hashes)] = hash;
}

static bool recall_has(const Recall *recall, uint64_t hash) {
    return recall->hashes[hash % COUNT_OF(recall->hashes)] == hash;
}

static size_t count_reaching(const Specimen *specimen) {
    size_t count = 0;
    for (size_t id = 1; id < specimen->c->program->nodes.count; id++) count += specimen->reaches[id];
    return count;
}

/* Its new code runs but reaches no output, or it cut off most of the code that did. */
static bool is_hollow(const Specimen *before, const Specimen *after) {
    bool ran = false, reaches = false;
    for (size_t id = 1; id < after->c->program->nodes.count; id++) {
        ran |= after->added[id] && after->check.trace[id].runs;
        reaches |= after->added[id] && after->reaches[id];
    }
    return (ran && !reaches) || count_reaching(after) < count_reaching(before) / 2;
}

static bool is_worth_keeping(const Specimen *before, const Specimen *after, Rng *rng) {
    if (!case_bytes_written(after->c, &after->check) && case_bytes_written(before->c, &before->check)) return false;
    return !is_hollow(before, after) || rng_one_in(rng, HOLLOW_STEP_ODDS);
}

/* Tries one mutation. False if there is none left to try. */
static bool try_step(Stack *stack) {
    size_t chosen = schedule_draw(stack->rng, stack->weights, mutation_count);
    if (chosen == mutation_count || stack->refusals >= MOST_REFUSALS) return false;
    Arena scratch = {0};
    Step step;
    step_take(&scratch, &stack->specimen, mutations[chosen], stack->recipe->donor, stack->rng, &step);
    stack->effort += step.effort;
    if (step.outcome == STEP_ADMITTED && is_worth_keeping(&stack->specimen, &step.specimen, stack->rng)) {
        size_t nodes = stack->specimen.c->program->nodes.count;
        stack->half_steps += step.specimen.c->program->nodes.count < nodes + SMALL_STEP_NODES ? 1 : 2;
        arena_free(&stack->held);
        stack->held = scratch;
        stack->specimen = step.specimen;
        memcpy(stack->weights, stack->recipe->weights, mutation_count * sizeof *stack->weights);
        list_push(stack->arena, &stack->mutant->steps, chosen);
        return true;
    }
    arena_free(&scratch);
    if (step.outcome == STEP_NO_SITE) {
        stack->weights[chosen] = 0;
    } else {
        stack->refusals++;
        list_push(stack->arena, &stack->mutant->refused, chosen);
    }
    return true;
}

static bool wants_more(const Stack *stack, size_t wanted) {
    if (stack->half_steps == 0) return true;
    size_t taken = stack->half_steps / 2;
    bool full = stack->effort >= ENOUGH_EFFORT || stack->specimen.c->program->nodes.count >= stack->enough_nodes;
    if (taken < wanted && !full) return true;
    return taken < wanted + MOST_EXTRA_STEPS && recall_has(stack->recipe->recall, case_program_hash(stack->specimen.c));
}

bool stack_build(Arena *arena, const Recipe *recipe, Rng *rng, Mutant *out) {
    Stack stack = {.recipe = recipe, .rng = rng, .arena = arena, .mutant = out, .specimen = *recipe->parent};
    stack.weights = arena_copy(arena, recipe->weights, mutation_count * sizeof *recipe->weights);
    stack.enough_nodes = recipe->parent->c->program->nodes.count + (size_t)rng_between(rng, LEAST_GROWTH, MOST_GROWTH);
    size_t wanted = (size_t)rng_between(rng, LEAST_STEPS, MOST_STEPS);
    while (wants_more(&stack, wanted))
        if (!try_step(&stack)) break;
    if (out->steps.count == 0) return false;

    /* The specimen's arena also holds what the mutation and the checker left behind. */
    out->c = case_clone(arena, stack.specimen.c);
    arena_free(&stack.held);
    out->check = step_check(arena, out->c, INT64_MAX);
    out->hash = case_program_hash(out->c);
    out->features = case_features(arena, out->c, &out->check);
    return true;
}
