/* a[i]  =>  a[(i + 3) % 16],  where i ran from 0 to 15; or by a comparison instead of the remainder */
#include "generators/index/subscript.h"

static bool applies(const Edit *edit, const Node *site) {
    return subscript_is_small(edit, site) && !edit_trace(edit, site)->constant;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    int64_t low = 0, high = 0;
    site_range(edit, site, &low, &high);
    int64_t span = high - low + 1, by = rng_one_in(edit->rng, 2) ? 1 : rng_between(edit->rng, 1, span - 1);
    if (rng_one_in(edit->rng, 3)) {
        site = subscript_name(edit, site);
        Node *wraps = node_binary(arena, OP_GT, node_clone(arena, site), node_int(arena, (int)(high - by)));
        node_replace(site,
                     node_conditional(arena, wraps, site_plus(arena, site, by - span), site_plus(arena, site, by)));
    } else {
        Node *within = node_binary(arena, OP_REM, site_plus(arena, site, by - low), node_int(arena, (int)span));
        node_replace(site, site_plus(arena, within, low));
    }
    return true;
}

const Mutation mutation_index_rotate = {
    .name = "index-rotate",
    .summary = "Rotates an index within the range that it had",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
