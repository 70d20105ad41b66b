/* a[i]  =>  a[15 - i],  where i ran from 0 to 15; or it flips some of the low bits */
#include "generators/index/subscript.h"

static bool applies(const Edit *edit, const Node *site) {
    return subscript_is_small(edit, site) && !edit_trace(edit, site)->constant;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    int64_t low = 0, high = 0;
    site_range(edit, site, &low, &high);
    /* Flipping bits below the lowest one that is set in either end stays within the range. */
    int64_t ends = low | (high + 1), block = ends & -ends;
    if (block > 1 && rng_one_in(edit->rng, 3))
        node_replace(site,
                     node_binary(arena, OP_XOR, site, node_int(arena, (int)rng_between(edit->rng, 1, block - 1))));
    else
        node_replace(site, node_binary(arena, OP_SUB, node_number(arena, type_uint, low + high), site));
    return true;
}

const Mutation mutation_index_mirror = {
    .name = "index-mirror",
    .summary = "Mirrors an index within the range that it had",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
