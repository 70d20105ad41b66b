/* Stacks steps. A driver's fixed cost for a kernel is far above the checker's cost for a step, so a mutant takes
 * several, and a step that is refused is simply replaced by another. */
#include "generators/engine/stack.h"

#include "generators/engine/schedule.h"
#include "generators/engine/step.h"

#include <string.h>

enum {
    LEAST_STEPS = 3,
    MOST_STEPS = 8,
    SMALL_STEP_NODES = 40,    /* a step that adds fewer counts as half: it costs a driver next to nothing */
    MOST_FINISHING_STEPS = 2, /* small ones, once there is enough new code */
    MOST_EXTRA_STEPS = 4,     /* to get away from a program that was made before */
    MOST_REFUSALS = 24,
    /* In nodes. A large mutant is dear to compile; if it fails, it hides its other parts and is slow to reduce. */
    LEAST_SIZE = 40,
    USUAL_SIZE = 160,
    LEAST_GROWTH = 10,
    MOST_GROWTH = 360,
    OVERSHOOT = 80,
    MOST_DRAWS = 3,
    LARGE_MUTANT_ODDS = 12,
    ENOUGH_CHECKER_STEPS = 2 * STEP_BUDGET,
    DEAD_STEP_ODDS = 6
};

typedef struct {
    const StackOptions *options;
    Rng *rng;
    Arena *arena; /* the mutant's */
    Mutant *mutant;
    Arena held; /* the newest checked case lives here */
    CheckedCase checked;
    uint64_t *weights; /* zero for a mutation that has no site in this checked case */
    uint64_t checker_steps;
    size_t enough_nodes;
    size_t half_steps;
    unsigned refusals;
    bool finishing; /* only small steps are taken */
    bool complete;  /* it has taken a step that stands alone */
} Stack;

void recent_add(RecentPrograms *recent, uint64_t hash) {
    recent->hashes[hash % COUNT_OF(recent->hashes)] = hash;
}

static bool recent_has(const RecentPrograms *recent, uint64_t hash) {
    return recent->hashes[hash % COUNT_OF(recent->hashes)] == hash;
}

static size_t nodes_in(const CheckedCase *checked) {
    return checked->c->program->nodes.count;
}

static size_t count_reaching(const CheckedCase *checked) {
    size_t count = 0;
    for (size_t id = 1; id < checked->c->program->nodes.count; id++) count += checked->reaches[id];
    return count;
}

/* Its new code runs but reaches no output, or it cut off most of the code that did. */
static bool is_mostly_dead(const CheckedCase *before, const CheckedCase *after) {
    bool ran = false, reaches = false;
    for (size_t id = 1; id < after->c->program->nodes.count; id++) {
        ran |= after->added[id] && after->check.trace[id].runs;
        reaches |= after->added[id] && after->reaches[id];
    }
    return (ran && !reaches) || count_reaching(after) < count_reaching(before) / 2;
}

static bool is_worth_keeping(const CheckedCase *before, const CheckedCase *after, Rng *rng) {
    if (!case_bytes_written(after->c, &after->check) && case_bytes_written(before->c, &before->check)) return false;
    return !is_mostly_dead(before, after) || rng_one_in(rng, DEAD_STEP_ODDS);
}

/* A step that goes far past the mutant's size is drawn again. It is the same mutation, so that none is starved. */
static Step draw_step(Stack *stack, Arena *scratch, const Mutation *mutation) {
    for (unsigned draws = 1;; draws++) {
        Step step;
        step_take(scratch, &stack->checked, mutation, stack->options->donor, stack->rng, &step);
        stack->checker_steps += step.checker_steps;
        if (step.outcome != STEP_ADMITTED || stack->finishing || mutation->stands_alone || draws == MOST_DRAWS ||
            nodes_in(&step.checked) <= stack->enough_nodes + OVERSHOOT)
            return step;
        arena_free(scratch);
    }
}

/* The stack takes `arena` over, with the checked case in it. */
static void advance(Stack *stack, Arena arena, const CheckedCase *checked) {
    arena_free(&stack->held);
    stack->held = arena;
    stack->checked = *checked;
}

static void try_mutation(Stack *stack, size_t chosen) {
    Arena scratch = {0};
    Step step = draw_step(stack, &scratch, mutations[chosen]);
    bool is_large =
        step.outcome == STEP_ADMITTED && nodes_in(&step.checked) >= nodes_in(&stack->checked) + SMALL_STEP_NODES;
    bool fits = step.outcome != STEP_NO_SITE && !(is_large && stack->finishing);
    if (fits && step.outcome == STEP_ADMITTED && is_worth_keeping(&stack->checked, &step.checked, stack->rng)) {
        stack->half_steps += is_large ? 2 : 1;
        advance(stack, scratch, &step.checked);
        memcpy(stack->weights, stack->options->weights, mutation_count * sizeof *stack->weights);
        list_push(stack->arena, &stack->mutant->steps, chosen);
        stack->complete = mutations[chosen]->stands_alone;
        return;
    }
    arena_free(&scratch);
    if (!fits) {
        stack->weights[chosen] = 0;
    } else {
        stack->refusals++;
        list_push(stack->arena, &stack->mutant->refused, chosen);
    }
}

/* Tries one mutation. False if there is none left to try. */
static bool try_step(Stack *stack) {
    if (stack->complete) return false;
    for (size_t i = 0; stack->half_steps > 0 && i < mutation_count; i++)
        if (mutations[i]->stands_alone) stack->weights[i] = 0;
    size_t chosen = schedule_draw(stack->rng, stack->weights, mutation_count);
    if (chosen == mutation_count || stack->refusals >= MOST_REFUSALS) return false;
    try_mutation(stack, chosen);
    return true;
}

/* These steps come on top of the wanted ones. */
static void make_cheaper(Stack *stack) {
    bool always = case_is_large(stack->checked.c);
    for (size_t i = 0; i < mutation_count; i++)
        if (mutations[i]->makes_cheaper && stack->weights[i] && (always || rng_one_in(stack->rng, 2)))
            try_mutation(stack, i);
    stack->half_steps = 0;

    Arena scratch = {0};
    CheckedCase trimmed;
    if (trim_buffers(&scratch, &stack->checked, &trimmed))
        advance(stack, scratch, &trimmed);
    else
        arena_free(&scratch);
}

static bool wants_more(const Stack *stack, size_t wanted) {
    if (stack->half_steps == 0) return true;
    size_t taken = stack->half_steps / 2;
    bool full = stack->checker_steps >= ENOUGH_CHECKER_STEPS || nodes_in(&stack->checked) >= stack->enough_nodes;
    if (taken < wanted && !full) return true;
    return taken < wanted + MOST_EXTRA_STEPS && recent_has(stack->options->recent, case_program_hash(stack->checked.c));
}

/* Mostly one size for all, so that much new code goes to small parents, and large ones are reshaped. */
static size_t draw_size(Rng *rng, size_t parent) {
    if (rng_one_in(rng, LARGE_MUTANT_ODDS)) return parent + (size_t)rng_between(rng, LEAST_GROWTH, MOST_GROWTH);
    size_t size = (size_t)rng_between(rng, LEAST_SIZE, USUAL_SIZE);
    return size > parent + LEAST_GROWTH ? size : parent + LEAST_GROWTH;
}

/* Small steps reshape the new code, which has been paid for already. */
static void finish(Stack *stack, size_t wanted) {
    size_t last = stack->half_steps + rng_below(stack->rng, MOST_FINISHING_STEPS + 1);
    stack->finishing = true;
    while (stack->half_steps < last && stack->half_steps < 2 * wanted && stack->checker_steps < ENOUGH_CHECKER_STEPS)
        if (!try_step(stack)) break;
}

bool stack_build(Arena *arena, const StackOptions *options, Rng *rng, Mutant *out) {
    Stack stack = {.options = options, .rng = rng, .arena = arena, .mutant = out, .checked = *options->parent};
    stack.weights = arena_copy(arena, options->weights, mutation_count * sizeof *options->weights);
    stack.enough_nodes = draw_size(rng, nodes_in(options->parent));
    make_cheaper(&stack);
    size_t wanted = (size_t)rng_between(rng, LEAST_STEPS, MOST_STEPS);
    while (wants_more(&stack, wanted))
        if (!try_step(&stack)) break;
    finish(&stack, wanted);
    if (out->steps.count == 0) {
        arena_free(&stack.held);
        return false;
    }

    /* The checked case's arena also holds what the mutation and the checker left behind. */
    out->c = case_clone(arena, stack.checked.c);
    arena_free(&stack.held);
    check_case(arena, out->c, &(CheckOptions){.limits = *options->limits, .trace = true}, &out->check);
    if (out->check.verdict != CHECK_DEFINED) return false;
    out->hash = case_identity_hash(out->c);
    out->features = case_features(arena, out->c, &out->check);
    return true;
}
