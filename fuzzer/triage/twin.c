#include "fuzzer/triage/twin.h"

#include "core/case/link.h"
#include "core/lang/print.h"
#include "core/lang/query.h"
#include "fuzzer/triage/shape.h"
#include "reducer/reducer.h"

/* Neighbours cost only a check each, and tries a worker each. */
enum { NEIGHBOURS = 24, TRIES = 6 };
/* Of the original's shape, by weight. Taking out one statement takes several traits with it. */
static const double SHARE_KEPT = 1.0 / 3;

static bool is_input(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_VAR || node->kind == NODE_CALL ||
           (node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == GROUP_WORK_ITEM);
}

/* Its value goes into a variable that nothing reads. */
static bool is_discarded(const Node *site) {
    const Node *statement = node_statement(site);
    return statement && statement->kind == NODE_DECLARE && statement->var->uses == 0;
}

/* 0 if the operation never runs or is discarded, 1 if it runs on constants, which a compiler folds, and 2 otherwise. */
static int liveness(const Trait *trait, const Check *check) {
    int most = 0;
    for (size_t i = 0; trait && i < trait->sites.count && most < 2; i++) {
        const Node *site = trait->sites.at[i];
        if (check->trace[site->id].runs && !is_discarded(site)) most = node_find(site, is_input, NULL) ? 2 : 1;
    }
    return most;
}

bool twin_is_faithful(Arena *arena, Trial original, Trial twin) {
    TraitList wanted = shape_of(arena, original.c, original.check), shown = shape_of(arena, twin.c, twin.check);
    size_t operators = 0, kept = 0;
    for (size_t i = 0; i < wanted.count; i++) {
        const Trait *trait = &wanted.at[i];
        bool is_kept = liveness(shape_find(shown, trait->key), twin.check) >= liveness(trait, original.check);
        if (trait->kind == TRAIT_BUILTIN && !is_kept) return false;
        operators += trait->kind == TRAIT_OPERATOR;
        kept += trait->kind == TRAIT_OPERATOR && is_kept;
    }
    bool is_arithmetic = operators && wanted.at[0].kind >= TRAIT_FLOW;
    if (is_arithmetic) return kept > 0;
    return wanted.count == 0 || shape_share(shape_keys(arena, wanted), shape_keys(arena, shown)) >= SHARE_KEPT;
}

static void fill_with_ones(Scalar scalar, uint8_t *data, size_t count) {
    uint64_t one = scalar_is_floating(scalar) ? scalar_from_real(scalar, 1) : 1;
    for (size_t i = 0; i < count; i++) scalar_store(scalar, data + (i * scalar_size(scalar)), one);
}

/* The buffers that the case writes stay as they are, so that it still shows whether it stored anything. */
static const Case *with_plain_inputs(Arena *arena, Trial trial) {
    Case *c = case_derive(arena, trial.c);
    for (size_t i = 0; i < c->buffers.count; i++)
        if (!allowed_is_written(&trial.check->allowed[i]))
            fill_with_ones(c->buffers.at[i].scalar, c->buffers.at[i].data, c->buffers.at[i].count);
    for (size_t i = 0; i < c->launches.count; i++) {
        for (size_t n = 0; n < c->launches.at[i].arguments.count; n++) {
            const Argument *argument = &c->launches.at[i].arguments.at[n];
            if (argument->kind == ARGUMENT_VALUE)
                fill_with_ones(argument->type->scalar, argument->bytes, argument->type->lanes);
        }
    }
    return c;
}

/* `tries` counts the runs. */
static Status try_twin(const Study *study, const Case *c, size_t *tries, bool *passes) {
    Check check;
    check_case(study->arena, c, &(CheckOptions){.limits = study->triage->limits, .trace = true}, &check);
    Trial trial = {c, &check};
    *passes = false;
    if (check.verdict != CHECK_DEFINED || !twin_is_faithful(study->arena, study->trial, trial)) return STATUS_OK;
    Outcome outcome;
    TRY(experiment_run_trial(study, study->target, trial, (RunOptions){0}, &outcome));
    ++*tries;
    *passes = outcome.verdict == VERDICT_OK;
    return STATUS_OK;
}

static const char *twin_text(Arena *arena, const Case *original, const Case *c) {
    if (original->commands.count == 0 && !case_is_linked(original)) return program_text(arena, c->program);
    Case *bare = case_derive(arena, c);
    bare->origin = NULL;
    return case_print(arena, bare);
}

Status twin_find(const Study *study, Twin *out) {
    Arena *arena = study->arena;
    const Case *original = study->trial.c;
    NeighbourList near = reduce_neighbours(arena, original, NEIGHBOURS, study->triage->limits);
    size_t tries = 0;
    bool passes = false;
    for (size_t i = 0; i < near.count && tries < TRIES && !passes; i++) {
        const Case *c = near.at[i].candidate.c;
        TRY(try_twin(study, c, &tries, &passes));
        if (passes) *out = (Twin){near.at[i].edit, twin_text(arena, original, c), twin_text(arena, original, original)};
    }
    /* A lone call has no edit that keeps it, but it may be right for other arguments. */
    if (passes || study->outcome.verdict != VERDICT_WRONG_RESULT || original->commands.count > 0) return STATUS_OK;
    const Case *plain = with_plain_inputs(arena, study->trial);
    const char *before = case_print(arena, case_derive(arena, original)), *after = case_print(arena, plain);
    if (!string_equal(before, after)) TRY(try_twin(study, plain, &tries, &passes));
    if (passes) *out = (Twin){"make every input 1", after, before};
    return STATUS_OK;
}
