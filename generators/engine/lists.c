#include "generators/engine/lists.h"

#include "core/case/command.h"
#include "core/case/launch.h"
#include "generators/engine/schedule.h"

enum { LEAST_STEPS = 2, MOST_STEPS = 12, MOST_REFUSALS = 12, KERNEL_ODDS = 4, SPARE_CHECKER_STEPS = 20000 };

struct ListRecipe {
    const Case *base;
    uint64_t *weights;
    uint64_t budget; /* of the checker's steps */
};

/* It shares the program and the buffers' data, which no mutation of commands changes. */
static Case *copy_list(Arena *arena, const Case *c) {
    Case *copy = case_share_program(arena, c);
    commands_copy(arena, copy, c);
    return copy;
}

static bool is_admitted(Arena *arena, Case *c, const ListRecipe *recipe, Limits limits) {
    commands_drop_if_plain(c);
    for (size_t i = 0; i < c->launches.count; i++)
        if (launch_validate(arena, c, &c->launches.at[i], NULL) != STATUS_OK) return false;
    if (c->commands.count + c->launches.count == 0 || (case_is_large(c) && !case_is_large(recipe->base))) return false;
    if (recipe->budget < limits.steps) limits.steps = recipe->budget;
    Arena scratch = {0};
    Check check;
    check_case(&scratch, c, &(CheckOptions){.limits = limits}, &check);
    arena_free(&scratch);
    return check.verdict == CHECK_DEFINED;
}

bool lists_draw(Arena *arena, const ListRecipe *recipe, const Limits *limits, Rng *rng, Mutant *out) {
    Arena scratch = {0};
    const Case *c = recipe->base;
    size_t wanted = (size_t)rng_between(rng, LEAST_STEPS, MOST_STEPS);
    out->steps.count = 0;
    for (size_t refusals = 0; out->steps.count < wanted && refusals < MOST_REFUSALS;) {
        size_t chosen = schedule_draw(rng, recipe->weights, mutation_count);
        if (chosen == mutation_count) break;
        Edit edit = {.arena = &scratch, .c = copy_list(&scratch, c), .rng = rng};
        if (mutations[chosen]->apply(&edit, NULL) && is_admitted(&scratch, edit.c, recipe, *limits)) {
            c = edit.c;
            list_push(arena, &out->steps, chosen);
        } else {
            refusals++;
            list_push(arena, &out->refused, chosen);
        }
    }
    if (out->steps.count > 0) {
        Case without_program = *c;
        without_program.program = NULL;
        out->c = case_derive(arena, &without_program);
        out->c->program = c->program;
        check_case(arena, out->c, &(CheckOptions){.limits = *limits, .trace = true}, &out->check);
    }
    arena_free(&scratch);
    return out->steps.count > 0 && out->check.verdict == CHECK_DEFINED;
}

static Case *case_without_kernels(Arena *arena) {
    Case *c = NEW(arena, Case);
    *c = (Case){.options = "", .program = NEW(arena, Program)};
    program_resolve(arena, c->program, NULL);
    return c;
}

/* Only a mutant's first failure is looked into. With each mutation left out of half the mutants, a common failure
 * cannot hide all others. */
static uint64_t *draw_weights(Arena *arena, const uint64_t *all, Rng *rng) {
    uint64_t *weights = NEW_ARRAY(arena, uint64_t, mutation_count);
    for (size_t i = 0; i < mutation_count; i++) weights[i] = mutations[i]->on_commands ? all[i] : 0;
    size_t kept = schedule_draw(rng, weights, mutation_count);
    for (size_t i = 0; i < mutation_count; i++)
        if (i != kept && rng_one_in(rng, 2)) weights[i] = 0;
    return weights;
}

bool lists_start(Arena *arena, const CheckedCase *parent, const uint64_t *weights, const Limits *limits, Rng *rng,
                 Mutant *out) {
    /* A program's variables would need a new build for each list. */
    bool suits = !parent->c->program->has_state && !case_is_large(parent->c);
    bool keeps_parent = suits && (parent->c->commands.count > 0 || rng_one_in(rng, KERNEL_ODDS));
    ListRecipe *recipe = NEW(arena, ListRecipe);
    *recipe = (ListRecipe){.base = keeps_parent ? case_derive(arena, parent->c) : case_without_kernels(arena),
                           .weights = draw_weights(arena, weights, rng),
                           .budget = 4 * parent->check.steps + SPARE_CHECKER_STEPS};
    if (!lists_draw(arena, recipe, limits, rng, out)) return false;
    out->lists = recipe;
    out->hash = case_identity_hash(out->c);
    out->features = case_features(arena, out->c, &out->check);
    return true;
}
