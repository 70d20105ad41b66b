/* Adds the loop that real kernels combine a group's values with, in steps of doubling distance:
 *     reduction:  if (own % (2 * d) == 0 && own + d < size) tile[own] op= tile[own + d]; barrier
 *     scan:       t = own >= d ? tile[own - d] : 0; barrier; tile[own] op= t; barrier */
#include "generators/kit/statement.h"

typedef struct {
    Var *tile, *own, *distance;
    Op op;
} Tree;

static Node *own_and_distance(Kit *kit, const Tree *tree, Op op) {
    return node_binary(kit->arena, op, node_var(kit->arena, tree->own), node_var(kit->arena, tree->distance));
}

static Node *element(Kit *kit, const Tree *tree, Node *index) {
    return node_index(kit->arena, node_var(kit->arena, tree->tile), index ? index : node_var(kit->arena, tree->own));
}

static Node *combine(Kit *kit, const Tree *tree, Node *other) {
    return node_assign(kit->arena, OP_NONE, element(kit, tree, NULL),
                       kit_operate(kit, tree->op, element(kit, tree, NULL), other));
}

static void reduction_step(Kit *kit, const Tree *tree) {
    Arena *arena = kit->arena;
    Node *span = node_binary(arena, OP_MUL, node_int(arena, 2), node_var(arena, tree->distance));
    Node *leads = node_unary(arena, OP_NOT, node_binary(arena, OP_REM, node_var(arena, tree->own), span));
    Node *has_peer = node_binary(arena, OP_LT, own_and_distance(kit, tree, OP_ADD), kit_member_count(kit));
    Node *step = combine(kit, tree, element(kit, tree, own_and_distance(kit, tree, OP_ADD)));
    kit_emit(kit, node_if(arena, node_binary(arena, OP_LOGICAL_AND, leads, has_peer), step, NULL));
}

static void scan_step(Kit *kit, const Tree *tree) {
    Arena *arena = kit->arena;
    Node *peer = element(kit, tree, own_and_distance(kit, tree, OP_SUB));
    Node *chosen = node_conditional(arena, own_and_distance(kit, tree, OP_GE), peer, node_zero(arena, peer->type));
    Var *held = kit_let(kit, "held", node_coerce(arena, peer->type, chosen), MAY_VARY);
    kit_barrier(kit, FENCE_LOCAL);
    kit_emit(kit, combine(kit, tree, node_var(arena, held)));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = kit_type(&kit);
    Tree tree = {.tile = kit_local_memory(&kit, "tile", type, kit_member_bound(&kit))};
    tree.op = type_is_integer(type) && rng_one_in(kit.rng, 3) ? OP_XOR : OP_ADD;
    tree.own = kit_let(&kit, "own", node_cast(arena, type_uint, kit_member(&kit)), MAY_VARY);
    tree.distance = var_new(arena, "distance", type_uint, SPACE_PRIVATE);
    Node *first = kit_input(&kit, type, MAY_VARY, kit_exact_range(type));
    kit_emit(&kit, node_assign(arena, OP_NONE, element(&kit, &tree, NULL), first));
    bool waits_first = rng_one_in(kit.rng, 2);
    if (!waits_first) kit_barrier(&kit, FENCE_LOCAL);

    KitScope scope = kit_enter(&kit);
    kit.control.repeats = true;
    if (waits_first) kit_barrier(&kit, FENCE_LOCAL);
    (rng_one_in(kit.rng, 2) ? reduction_step : scan_step)(&kit, &tree);
    if (!waits_first) kit_barrier(&kit, FENCE_LOCAL);
    Node *body = kit_leave(&kit, scope);
    Node *cond = node_binary(arena, OP_LT, node_var(arena, tree.distance), kit_member_count(&kit));
    Node *step = node_assign(arena, OP_MUL, node_var(arena, tree.distance), node_int(arena, 2));
    kit_emit(&kit, node_for(arena, node_declare(arena, tree.distance, node_int(arena, 1)), cond, step, body));

    if (waits_first && kit.control.repeats) kit_barrier(&kit, FENCE_LOCAL);
    kit_consume(&kit, element(&kit, &tree, NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_tree = {
    .name = "sync-tree",
    .summary = "Adds a reduction or a scan over the group",
    .weight = 8,
    .applies = kit_convergent_site,
    .apply = apply,
};
