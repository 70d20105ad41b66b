#include "fuzzer/triage/cure.h"

#include "core/lang/build.h"
#include "core/lang/query.h"

/* How much goes with each site, the gentlest first. */
typedef enum { CUT_SITE, CUT_STATEMENT, CUT_CONSTRUCT, CUT_COUNT } Cut;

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

static void cut_out(Arena *arena, Node *site, const NodeTrace *seen, Cut cut) {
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
    for (size_t i = trait->sites.count; i-- > 0;) {
        uint32_t id = trait->sites.at[i]->id;
        cut_out(arena, cured->program->nodes.at[id], &trial->check->trace[id], cut);
    }
    if (case_resolve(arena, cured, NULL) != STATUS_OK) return false;
    Check *check = NEW(arena, Check);
    limits.steps = 4 * trial->check->steps + 10000; /* a loop may have lost its exit */
    check_case(arena, cured, &(CheckOptions){.limits = limits, .trace = true}, check);
    if (check->verdict != CHECK_DEFINED || trigger_find(trigger_of(arena, cured, check), trait)) return false;
    *trial = (Trial){cured, check};
    return true;
}

bool cure_trigger(Arena *arena, Trigger known, Limits limits, Trial *trial) {
    Trigger shown = trigger_of(arena, trial->c, trial->check);
    if (!trigger_includes(shown, known)) return false;
    for (size_t i = 0; i < known.count && trait_is_telling(&known.at[i]); i++)
        for (Cut cut = 0; cut < CUT_COUNT; cut++)
            if (try_cut(arena, trigger_find(shown, &known.at[i]), cut, limits, trial)) return true;
    return false;
}
