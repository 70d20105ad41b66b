/* Adds a random nest of statements with barriers and exchanges, over variables that reach an output. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Mix mix = kit_mix(&kit, true);
    kit_state(&kit);
    kit_statements(&kit, &mix, 4 + (unsigned)rng_below(kit.rng, 12));
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_nest = {
    .name = "sync-nest",
    .summary = "Adds nested loops, branches and jumps with barriers in them",
    .weight = 90,
    .applies = kit_convergent_nest_site,
    .apply = apply,
};
