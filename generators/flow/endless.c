/* S  =>  if (never) for (;;) { ... }  S.  The function then has blocks from which its exit cannot be reached. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Node *cond = kit_condition(&kit, TRUTH_NEVER);
    Node *body = rng_one_in(kit.rng, 2) ? kit_dead_block(&kit) : node_block(kit.arena, (NodeList){0});
    kit_emit(&kit, node_if(kit.arena, cond, node_for(kit.arena, NULL, NULL, NULL, body), NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_endless = {
    .name = "flow-endless",
    .summary = "Adds a path that never ends, and that is never taken",
    .weight = 4,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
