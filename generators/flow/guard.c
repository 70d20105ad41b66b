/* S  =>  if (always) S,  or  if (never) { ... } else S.  The condition may depend on ids. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    bool inverted = rng_one_in(kit.rng, 4);
    Node *cond = kit_condition(&kit, inverted ? TRUTH_NEVER : TRUTH_ALWAYS);
    Node *dead = inverted || rng_one_in(kit.rng, 4) ? kit_dead_block(&kit) : NULL;
    kit_close(&kit);
    Node *live = kit_gather(edit, site, 4);
    node_replace(live, inverted ? node_if(kit.arena, cond, dead, live) : node_if(kit.arena, cond, live, dead));
    return true;
}

const Mutation mutation_flow_guard = {
    .name = "flow-guard",
    .summary = "Puts statements under a condition that holds for every work-item",
    .weight = 10,
    .keeps_result = true,
    .applies = kit_movable_site,
    .apply = apply,
};
