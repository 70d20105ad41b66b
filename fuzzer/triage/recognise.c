#include "fuzzer/triage/recognise.h"

#include "core/lang/build.h"
#include "core/lang/query.h"
#include "fuzzer/triage/cause.h"
#include "fuzzer/triage/confirm.h"
#include "fuzzer/triage/global_id.h"

#include <string.h>

/* How much of a known shape a case must have, by weight. The rest may be what its reduction left over. */
static const double SHARE_SHOWN = 0.75;

/* How much goes with each site, the gentlest first. */
typedef enum { CUT_FLOW, CUT_SITE, CUT_STATEMENT, CUT_CONSTRUCT } Cut;

/* The first value that the checker saw there, or zero in dead code. */
static Node *seen_value(Arena *arena, const Node *node, const NodeTrace *seen) {
    const Type *type = node->type;
    if (!seen->has_value) return node_zero(arena, type);
    NodeList lanes = {0};
    for (unsigned i = 0; i < type->lanes; i++)
        list_push(arena, &lanes, node_literal(arena, type_scalar(type->scalar), seen->first[i]));
    return type->lanes == 1 ? lanes.at[0] : node_vector(arena, type, lanes);
}

/* The loop or branch around a statement that stands directly in its function's body. */
static Node *outermost_construct(Node *statement) {
    for (Node *above = statement; above; above = above->parent)
        if (node_is_statement(above) && above->kind != NODE_BLOCK) statement = above;
    return statement;
}

/* The value stays what it was, but no optimiser can tell where it came from:
 *     T hide(T value) { volatile T copy = value; return copy; } */
static Node *hidden_value(Arena *arena, Program *program, Node *value) {
    Function *hide = function_add(arena, program, "hide", value->type);
    Var *parameter = var_new(arena, "value", value->type, SPACE_PRIVATE);
    Var *copy = var_new(arena, "copy", value->type, SPACE_PRIVATE);
    copy->qualifiers = QUAL_VOLATILE;
    list_push(arena, &hide->parameters, parameter);
    hide->body = node_block(arena, NODES(arena, node_declare(arena, copy, node_var(arena, parameter)),
                                         node_return(arena, node_var(arena, copy))));
    return node_call(arena, hide, NODES(arena, value));
}

static void hide(Arena *arena, Program *program, Node *site) {
    if (node_is_read(site)) {
        node_replace(site, hidden_value(arena, program, site));
    } else if (node_is_statement(site) && site->left->kind == NODE_VAR) {
        /* `a += b;` or `a++;` */
        Var *var = site->left->var;
        Node *again =
            node_assign(arena, OP_NONE, node_var(arena, var), hidden_value(arena, program, node_var(arena, var)));
        node_insert_after(arena, site, again);
    }
}

static void cut_out(Arena *arena, Program *program, Node *site, const NodeTrace *seen, Cut cut) {
    if (cut == CUT_FLOW) {
        if (type_is_numeric(site->type) && (node_is_read(site) || node_changed_var(site))) hide(arena, program, site);
        return;
    }
    if (cut == CUT_SITE && node_is_read(site) && type_is_numeric(site->type)) {
        node_replace(site, seen_value(arena, site, seen));
        return;
    }
    Node *statement = node_statement(site);
    if (!statement) return;
    if (cut == CUT_CONSTRUCT) statement = outermost_construct(statement);
    if (statement->kind != NODE_DECLARE)
        node_replace(statement, NULL);
    else if (statement->init)
        node_replace(statement->init, node_zero(arena, statement->var->type));
}

static bool try_cut(Arena *arena, const Trait *trait, Cut cut, Limits limits, Trial *trial) {
    Case *cured = case_derive(arena, trial->c);
    /* Inner sites first, while they are still attached. */
    for (size_t id = cured->program->nodes.count; id-- > 1;)
        for (size_t i = 0; i < trait->sites.count; i++)
            if (trait->sites.at[i]->id == id)
                cut_out(arena, cured->program, cured->program->nodes.at[id], &trial->check->trace[id], cut);
    limits.steps = 4 * trial->check->steps + 10000; /* a loop may have lost its exit */
    Trial cut_trial;
    if (!confirm_edited(arena, cured, limits, &cut_trial) ||
        shape_find(shape_of(arena, cured, cut_trial.check), trait->key))
        return false;
    *trial = cut_trial;
    return true;
}

/* An optimiser joins a few operations wrongly. */
static bool is_fold(const Evidence *known) {
    StringList shape = known->shape;
    return known->cured_by.count && shape_has_kind(shape, TRAIT_FLOW) && shape_is_simple(shape) &&
           !shape_has_kind(shape, TRAIT_MEMORY);
}

/* A library's fault needs only the call, and a fold only its flows. With any other, the traits that say most are cut
 * first, and operators go only if there is nothing else: nearly every case has them, and would be cured of any bug. */
static StringList traits_to_cut(Arena *arena, const Evidence *known) {
    StringList shape = known->shape, traits = {0};
    if (known->class == CLASS_LIBRARY) return shape_part(arena, shape, TRAIT_BUILTIN);
    if (is_fold(known)) return shape_part(arena, shape, TRAIT_FLOW);
    for (size_t i = 0; i < shape.count; i++)
        if (trait_kind(shape.at[i]) <= TRAIT_ORDER) list_push(arena, &traits, shape.at[i]);
    return traits.count ? traits : shape;
}

static bool adopt_if_defined(Arena *arena, Case *cured, Limits limits, Trial *trial, TraitList *shown) {
    if (!confirm_edited(arena, cured, limits, trial)) return false;
    *shown = shape_of(arena, cured, trial->check);
    return true;
}

/* If the case has all the known traits, drops the commands that have most of them. */
static bool cut_commands(Arena *arena, StringList known, Limits limits, Trial *trial, TraitList *shown) {
    if (shape_share(known, shape_keys(arena, *shown)) < 1) return false;
    Case *cured = case_derive(arena, trial->c);
    double *shares = NEW_ARRAY(arena, double, cured->commands.count), most = 0;
    for (size_t i = 0; i < cured->commands.count; i++) {
        StringList own = shape_of_command(arena, cured, &cured->commands.at[i]);
        if (shape_share(shape_part(arena, own, TRAIT_COMMAND), known) > 0) shares[i] = shape_share(known, own);
        if (shares[i] > most) most = shares[i];
    }
    for (size_t i = cured->commands.count; i-- > 0;)
        if (shares[i] == most) commands_drop(arena, cured, i);
    list_push(arena, &cured->commands, (HostCommand){.kind = COMMAND_FINISH}); /* in case none is left */
    return adopt_if_defined(arena, cured, limits, trial, shown);
}

/* A known failure to link: the program is built as one file. */
static bool cut_links(Arena *arena, StringList known, Limits limits, Trial *trial, TraitList *shown) {
    if (shape_share(known, shape_keys(arena, *shown)) < 1) return false;
    Case *cured = case_derive(arena, trial->c);
    for (size_t i = 0; i < cured->program->functions.count; i++)
        cured->program->functions.at[i]->attributes &= ~(unsigned)(FUNCTION_LINKED | FUNCTION_LINKED_INLINE);
    return adopt_if_defined(arena, cured, limits, trial, shown);
}

static bool cut_attributes(Arena *arena, StringList known, Limits limits, Trial *trial, TraitList *shown) {
    bool of_groups = strings_contain(known, TRAIT_REQUIRED_GROUP) && shape_find(*shown, TRAIT_REQUIRED_GROUP);
    bool of_sub_groups =
        strings_contain(known, TRAIT_UNFILLED_SUB_GROUP) && shape_find(*shown, TRAIT_UNFILLED_SUB_GROUP);
    if (!of_groups && !of_sub_groups) return false;
    Case *cured = case_derive(arena, trial->c);
    for (size_t i = 0; i < cured->program->functions.count; i++) {
        Function *function = cured->program->functions.at[i];
        if (of_groups) memset(function->required_group, 0, sizeof function->required_group);
        if (of_sub_groups) function->required_sub_group = 0;
    }
    return adopt_if_defined(arena, cured, limits, trial, shown);
}

bool recognise_cut(Arena *arena, const Evidence *known, Limits limits, Trial *trial, TraitList *shown) {
    if (shape_has_kind(known->shape, TRAIT_COMMAND))
        return cut_commands(arena, shape_host_part(arena, known->shape), limits, trial, shown);
    if (known->class == CLASS_REFUSAL && shape_has_kind(known->shape, TRAIT_OPERAND))
        return cut_links(arena, shape_host_part(arena, known->shape), limits, trial, shown);
    if (cut_attributes(arena, known->shape, limits, trial, shown)) return true;
    StringList traits = traits_to_cut(arena, known), keys = shape_keys(arena, *shown);
    bool needs_only_these =
        known->class == CLASS_LIBRARY || is_fold(known) || shape_has_kind(known->shape, TRAIT_LENGTH);
    if (shape_share(needs_only_these ? traits : known->shape, keys) < SHARE_SHOWN) return false;
    for (size_t i = 0; i < traits.count; i++) {
        const Trait *trait = shape_find(*shown, traits.at[i]);
        if (!trait || trait->sites.count == 0) continue;
        /* In long arithmetic, any change of a value may hide another bug that needed just that value. */
        bool keeps_values = trait->kind == TRAIT_FLOW && known->cured_by.count;
        for (Cut cut = keeps_values ? CUT_FLOW : CUT_SITE; cut <= (keeps_values ? CUT_FLOW : CUT_CONSTRUCT); cut++) {
            if (!try_cut(arena, trait, cut, limits, trial)) continue;
            *shown = shape_of(arena, trial->c, trial->check);
            return true;
        }
    }
    return false;
}

static bool add_trace(Arena *arena, Limits limits, Trial *trial) {
    if (trial->check->trace) return true;
    Check *check = NEW(arena, Check);
    check_case(arena, trial->c, &(CheckOptions){.limits = limits, .trace = true}, check);
    trial->check = check;
    return check->verdict == CHECK_DEFINED;
}

static size_t cut_shapes(Arena *arena, const Triage *triage, FindingList known, const Outcome *outcome, Trial *trial) {
    size_t first = NO_FINDING;
    TraitList shown = {0};
    for (size_t i = 0; i < known.count; i++) {
        if (finding_lies_in_global_id(&known.at[i]) ||
            !finding_covers(&known.at[i], runner_target(triage->runner), outcome))
            continue;
        if (!add_trace(arena, triage->limits, trial)) break;
        if (shown.count == 0) shown = shape_of(arena, trial->c, trial->check);
        if (recognise_cut(arena, &known.at[i].evidence, triage->limits, trial, &shown) && first == NO_FINDING)
            first = i;
    }
    return first;
}

static size_t cut_global_id(Arena *arena, const Triage *triage, FindingList known, Trial *trial) {
    for (size_t i = 0; i < known.count; i++)
        if (finding_lies_in_global_id(&known.at[i]) && finding_shows_on(&known.at[i], runner_target(triage->runner)))
            return global_id_write_out(arena, triage->limits, trial) ? i : NO_FINDING;
    return NO_FINDING;
}

size_t recognise_cut_all(Arena *arena, const Triage *triage, FindingList known, const Outcome *outcome, Trial *trial) {
    size_t cut = cut_shapes(arena, triage, known, outcome, trial);
    size_t rewritten = outcome_may_be_miscompile(outcome) ? cut_global_id(arena, triage, known, trial) : NO_FINDING;
    return cut != NO_FINDING ? cut : rewritten;
}

static size_t find_owner(FindingList known, const Target *target, const Outcome *outcome) {
    for (size_t i = 0; i < known.count; i++)
        if (finding_owns(&known.at[i], target, outcome)) return i;
    return NO_FINDING;
}

Status triage_recognise(Arena *arena, const Triage *triage, FindingList known, const Failure *failures, size_t count,
                        size_t *explained, Error *error) {
    TrialList cured = {0};
    LIST(size_t) sources = {0};
    for (size_t i = 0; i < count; i++) {
        explained[i] = find_owner(known, runner_target(triage->runner), &failures[i].outcome);
        if (explained[i] != NO_FINDING) continue;
        Trial trial = failures[i].trial;
        explained[i] = recognise_cut_all(arena, triage, known, &failures[i].outcome, &trial);
        if (explained[i] == NO_FINDING) continue;
        list_push(arena, &cured, trial);
        list_push(arena, &sources, i);
    }
    if (cured.count == 0) return STATUS_OK;

    Outcome *outcomes = NEW_ARRAY(arena, Outcome, cured.count);
    Status status = runner_run(triage->runner, arena, cured.at, cured.count, &(RunOptions){.timeout = triage->timeout},
                               outcomes, error);
    for (size_t i = 0; i < cured.count; i++)
        if (status != STATUS_OK || outcomes[i].verdict == failures[sources.at[i]].outcome.verdict)
            explained[sources.at[i]] = NO_FINDING;
    return status;
}
