/* S  =>  for (i = 0; i < n; i++) S,  or  do S while (never).  The bound is uniform if S synchronises. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    Uniformity uniformity = node_synchronises(site) || rng_one_in(kit.rng, 2) ? UNIFORM : MAY_VARY;
    size_t choice = rng_below(kit.rng, 4);
    Node *again = choice == 0 ? kit_condition(&kit, TRUTH_NEVER) : NULL;
    Node *bound = choice == 0 ? NULL : choice == 1 ? kit_argument(&kit, type_uint, 1) : kit_small(&kit, 4, uniformity);
    kit_close(&kit);
    Node *body = kit_gather(edit, site, 3);
    if (again) {
        node_replace(body, node_loop(arena, NODE_DO, again, body));
        return true;
    }
    Var *counter = var_new(arena, "pass", type_uint, SPACE_PRIVATE);
    node_replace(body, node_for(arena, node_declare(arena, counter, node_int(arena, 0)),
                                node_binary(arena, OP_LT, node_var(arena, counter), bound),
                                node_unary(arena, OP_POST_INCREMENT, node_var(arena, counter)), body));
    return true;
}

const Mutation mutation_flow_loop = {
    .name = "flow-loop",
    .summary = "Puts statements in a loop with a run-time bound",
    .weight = 10,
    .applies = kit_enclosable_site,
    .apply = apply,
};
