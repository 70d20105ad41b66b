/* Adds counters in global or local memory. Each meets one operation only, and nobody looks at what that returns, so
 * the order of the work-items does not matter. */
#include "generators/kit/statement.h"

enum { COUNTERS = 4 };

/* A signed sum could overflow. */
static Builtin commuting(Kit *kit, const Type *type) {
    const Builtin any[] = {BUILTIN_atomic_min, BUILTIN_atomic_max, BUILTIN_atomic_and,
                           BUILTIN_atomic_or,  BUILTIN_atomic_xor, BUILTIN_atomic_add,
                           BUILTIN_atomic_sub, BUILTIN_atomic_inc, BUILTIN_atomic_dec};
    Builtin builtin = any[rng_below(kit->rng, scalar_is_signed(type->scalar) ? 5 : 9)];
    return type_size(type) == 8 ? builtin + (BUILTIN_atom_add - BUILTIN_atomic_add) : builtin;
}

static void update(Kit *kit, Var *counters, const Type *type) {
    Arena *arena = kit->arena;
    Builtin builtin = commuting(kit, type);
    bool loops = rng_one_in(kit->rng, 3);
    KitLoop loop = {0};
    if (loops) loop = kit_loop_begin(kit, kit_small(kit, 4, MAY_VARY), 4, MAY_VARY);
    Uniformity uniformity = rng_one_in(kit->rng, 2) ? UNIFORM : MAY_VARY;
    Node *counter = node_binary(arena, OP_ADD, node_var(arena, counters), kit_small(kit, COUNTERS - 1, uniformity));
    bool has_operand = string_ends_with(builtin_info(builtin)->signature, "g");
    Node *operand = has_operand ? kit_expression(kit, type, rng_one_in(kit->rng, 4) ? uniformity : MAY_VARY, 1) : NULL;
    Node *call = node_builtin(arena, builtin, NODES(arena, counter, operand));
    kit_emit(kit, rng_one_in(kit->rng, 2) ? node_if(arena, kit_condition(kit, TRUTH_DIVERGENT), call, NULL) : call);
    if (loops) kit_loop_end(kit, loop);
}

static void update_local(Kit *kit, const Type *type) {
    Arena *arena = kit->arena;
    Var *counters = kit_local_memory(kit, "counters", type, COUNTERS);
    if (kit->control.repeats) kit_barrier(kit, FENCE_LOCAL);
    NodeList starts = {0};
    for (int i = 0; i < COUNTERS; i++) {
        Node *counter = node_index(arena, node_var(arena, counters), node_int(arena, i));
        list_push(arena, &starts, node_assign(arena, OP_NONE, counter, kit_constant(kit, type, RANGE_FULL)));
    }
    Node *is_first = node_binary(arena, OP_EQ, kit_member(kit), node_int(arena, 0));
    kit_emit(kit, node_if(arena, is_first, node_block(arena, starts), NULL));
    kit_barrier(kit, FENCE_LOCAL);
    update(kit, counters, type);
    kit_barrier(kit, FENCE_LOCAL);
    kit_consume(kit, node_index(arena, node_var(arena, counters), kit_small(kit, COUNTERS - 1, MAY_VARY)));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t size = rng_one_in(kit.rng, 10) ? 8 : 4;
    const Type *type = type_scalar(scalar_integer(size, rng_one_in(kit.rng, 2)));
    if (kit.control.convergent && rng_one_in(kit.rng, 2)) update_local(&kit, type);
    for (size_t count = 1 + rng_below(kit.rng, 2); count > 0; count--) {
        KitBuffer counters = kit_buffer(&kit, "counters", type, COUNTERS, SPACE_GLOBAL, QUAL_VOLATILE);
        kit_fill(kit.rng, &edit->c->buffers.at[counters.buffer], RANGE_FULL);
        update(&kit, counters.pointer, type);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_atomic_shared = {
    .name = "atomic-shared",
    .summary = "Adds atomic updates of shared counters, in any order with one result",
    .weight = 10,
    .applies = kit_site,
    .apply = apply,
};
