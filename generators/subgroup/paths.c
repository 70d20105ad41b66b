/* Adds branches and loops that the sub-groups of one group go through in different ways, with sub-group functions in
 * them. Only the count of wrong answers may change there: anything else would show who is in which sub-group. */
#include "generators/subgroup/probe.h"

enum { DEEPEST = 2 };

/* From 0 to `most`, and the same throughout a sub-group. */
static Node *by_sub_group(Kit *kit, unsigned most) {
    Arena *arena = kit->arena;
    Node *id = sub_group_query(kit, BUILTIN_get_sub_group_id);
    if (rng_one_in(kit->rng, 2)) id = node_binary(arena, OP_ADD, id, kit_small(kit, 4, UNIFORM));
    return node_binary(arena, OP_REM, id, node_int(arena, (int)most + 1));
}

static void emit_part(Kit *kit, Probes probes, unsigned depth);

static Node *block(Kit *kit, Probes probes, unsigned depth) {
    KitScope scope = kit_enter(kit);
    emit_part(kit, probes, depth + 1);
    return kit_leave(kit, scope);
}

static void emit_branch(Kit *kit, Probes probes, unsigned depth) {
    Node *cond = by_sub_group(kit, 1), *then = block(kit, probes, depth);
    kit_emit(kit, node_if(kit->arena, cond, then, rng_one_in(kit->rng, 2) ? block(kit, probes, depth) : NULL));
}

/* wrong -= trips; for (i = 0; i < trips; i++) { ...; wrong++; }  so that a wrong number of trips shows too. */
static void emit_loop(Kit *kit, Probes probes, unsigned depth, Node *trips, bool holds_calls) {
    Arena *arena = kit->arena;
    probes.counter = var_new(arena, "i", type_uint, SPACE_PRIVATE);
    kit_emit(kit, node_assign(arena, OP_SUB, node_var(arena, probes.wrong), node_clone(arena, trips)));
    Node *body = holds_calls ? block(kit, probes, depth) : node_as_block(arena, NULL);
    block_insert(arena, body, body->items.count, node_unary(arena, OP_POST_INCREMENT, node_var(arena, probes.wrong)));
    kit_emit(kit, node_for(arena, node_declare(arena, probes.counter, node_int(arena, 0)),
                           node_binary(arena, OP_LT, node_var(arena, probes.counter), trips),
                           node_unary(arena, OP_POST_INCREMENT, node_var(arena, probes.counter)), body));
}

static void emit_part(Kit *kit, Probes probes, unsigned depth) {
    size_t choice = depth == DEEPEST ? 2 : rng_below(kit->rng, depth ? 6 : 2);
    if (choice == 0) emit_branch(kit, probes, depth);
    if (choice == 1) emit_loop(kit, probes, depth, by_sub_group(kit, 2), true);
    if (choice == 3) emit_loop(kit, probes, depth, kit_small(kit, 3, MAY_VARY), false);
    if (choice >= 2) probe_emit(kit, &probes);
}

static bool apply(Edit *edit, Node *site) {
    Probes probes;
    Kit kit = probes_open(edit, site, &probes);
    emit_part(&kit, probes, 0);
    if (rng_one_in(kit.rng, 3)) kit_barrier(&kit, 0);
    if (rng_one_in(kit.rng, 4)) probe_emit(&kit, &probes);
    return probes_close(&kit, &probes);
}

const Mutation mutation_subgroup_paths = {
    .name = "subgroup-paths",
    .summary = "Adds branches and loops in which the sub-groups of a group take different paths",
    .weight = 15,
    .optional = OPTIONAL_SUB_GROUPS,
    .applies = kit_convergent_nest_site,
    .apply = apply,
};
