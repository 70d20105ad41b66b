/* Adds a random nest of statements without barriers, over variables that reach an output. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Mix mix = kit_mix(&kit, false);
    kit_state(&kit);
    kit_statements(&kit, &mix, 6 + (unsigned)rng_below(kit.rng, 16));
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_nest = {
    .name = "flow-nest",
    .summary = "Adds nested loops, branches, switches and jumps",
    .weight = 60,
    .applies = kit_nest_site,
    .apply = apply,
};
