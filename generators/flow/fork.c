/* S  =>  if (c) S else { ...; S }.  The condition is uniform if S synchronises. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    bool synchronises = node_synchronises(site);
    Node *cond = kit_condition(&kit, synchronises || rng_one_in(kit.rng, 3) ? TRUTH_UNIFORM : TRUTH_DIVERGENT);
    /* Arms that are equal would be merged again at once. */
    KitScope scope = kit_enter(&kit);
    kit.control.convergent = false;
    kit_assignment(&kit);
    Node *other = kit_leave(&kit, scope);
    kit_close(&kit);
    Node *block = kit_gather(edit, site, synchronises ? 3 : 1);
    block_insert(kit.arena, other, rng_below(kit.rng, 2), node_clone(kit.arena, block));
    node_replace(block, node_if(kit.arena, cond, block, other));
    return true;
}

const Mutation mutation_flow_fork = {
    .name = "flow-fork",
    .summary = "Copies statements into both arms of a branch",
    .weight = 6,
    .applies = kit_movable_site,
    .apply = apply,
};
