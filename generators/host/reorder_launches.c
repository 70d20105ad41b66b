/* run a(); run b()  =>  run b(); run a() */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    return site_is_kernel(edit, site) && edit->c->launches.count > 1;
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    size_t count = edit->c->launches.count, from = rng_below(edit->rng, count);
    size_t to = (from + 1 + rng_below(edit->rng, count - 1)) % count;
    Launch launch = edit->c->launches.at[from];
    list_remove(&edit->c->launches, from);
    list_insert(edit->arena, &edit->c->launches, to, launch);
    return true;
}

const Mutation mutation_host_reorder_launches = {
    .name = "host-reorder-launches",
    .summary = "Moves a launch to another place in the sequence",
    .weight = 2,
    .applies = applies,
    .apply = apply,
};
