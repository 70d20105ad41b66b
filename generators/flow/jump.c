/* S  =>  if (c) jump; S,  bare or in a new branch.
 * Mostly the jump is never taken; the checker drops one that would split a barrier. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Node *jump = kit_return(&kit);
    if (node_enclosing_loop(site) && !rng_one_in(kit.rng, 3))
        jump = node_new(kit.arena, rng_one_in(kit.rng, 2) ? NODE_BREAK : NODE_CONTINUE);
    const Truth truths[] = {TRUTH_NEVER, TRUTH_NEVER, TRUTH_NEVER, TRUTH_UNIFORM, TRUTH_DIVERGENT};
    Truth truth = RNG_PICK(kit.rng, truths);
    jump = node_if(kit.arena, kit_condition(&kit, truth), jump, NULL);
    if (rng_one_in(kit.rng, 2)) {
        kit_emit(&kit, jump);
        return kit_close_beside(&kit);
    }
    Node *cond = kit_condition(&kit, TRUTH_DIVERGENT);
    KitScope scope = kit_enter(&kit);
    kit.control.convergent = false;
    kit_assignment(&kit);
    list_insert(kit.arena, &kit.code, rng_below(kit.rng, 2), jump);
    kit_emit(&kit, node_if(kit.arena, cond, kit_leave(&kit, scope), NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_jump = {
    .name = "flow-jump",
    .summary = "Adds a return, break or continue, taken or not",
    .weight = 14,
    .applies = kit_site,
    .apply = apply,
};
