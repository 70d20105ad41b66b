#include "fuzzer/triage/twin.h"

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

Status twin_find(const Study *study, Twin *out) {
    Arena *arena = study->arena;
    Limits limits = study->triage->limits;
    NeighbourList near = reduce_neighbours(arena, study->trial.c, NEIGHBOURS, limits);
    for (size_t i = 0, tries = 0; i < near.count && tries < TRIES; i++) {
        const Case *c = near.at[i].candidate.c;
        Check check;
        check_case(arena, c, &(CheckOptions){.limits = limits, .trace = true}, &check);
        Trial trial = {c, &check};
        if (check.verdict != CHECK_DEFINED || !twin_is_faithful(arena, study->trial, trial)) continue;
        Outcome outcome;
        TRY(experiment_run_trial(study, study->target, trial, (RunOptions){0}, &outcome));
        tries++;
        if (outcome.verdict != VERDICT_OK) continue;
        *out = (Twin){near.at[i].edit, program_text(arena, c->program), program_text(arena, study->trial.c->program)};
        break;
    }
    return STATUS_OK;
}
