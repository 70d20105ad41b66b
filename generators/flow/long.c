/* Adds a recurrence that no compiler can put in closed form, for about a power of two of trips. Only one work-item runs
 * it, which is all that the checker can afford. */
#include "generators/kit/statement.h"

enum { FEWEST_BITS = 4, NESTED_BITS = 8, MOST_BITS = 16 };

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    uint64_t trips = (uint64_t)1 << rng_between(kit.rng, FEWEST_BITS, kit.control.repeats ? NESTED_BITS : MOST_BITS);
    trips += (uint64_t)rng_between(kit.rng, -2, 8);
    Node *bound = rng_one_in(kit.rng, 4) ? kit_uint(&kit, trips) : kit_argument(&kit, type_uint, trips);
    Var *state = kit_variable(&kit, type_uint, MAY_VARY), *counter = var_new(arena, "i", type_uint, SPACE_PRIVATE);

    Node *scaled = node_binary(arena, OP_MUL, node_var(arena, state), kit_uint(&kit, 2 * rng_below(kit.rng, 50) + 3));
    Node *next = node_binary(arena, rng_one_in(kit.rng, 2) ? OP_ADD : OP_XOR, scaled, node_var(arena, counter));
    Node *loop = node_for(arena, node_declare(arena, counter, node_int(arena, 0)),
                          node_binary(arena, OP_LT, node_var(arena, counter), bound),
                          node_unary(arena, OP_POST_INCREMENT, node_var(arena, counter)),
                          node_assign(arena, OP_NONE, node_var(arena, state), next));
    kit_emit(&kit, node_if(arena, node_binary(arena, OP_EQ, kit_item(&kit), node_int(arena, 0)), loop, NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_long = {
    .name = "flow-long",
    .summary = "Adds a tight loop with many trips, close to a power of two",
    .weight = 3,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
