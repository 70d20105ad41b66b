/* get_global_id(d)  =>  get_group_id(d) * get_local_size(d) + get_local_id(d),  plus the offset if there may be one */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    uint64_t dimension = 0;
    return node_is_builtin(site, BUILTIN_get_global_id) && node_constant(site->items.at[0], &dimension) &&
           dimension < 3;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    uint64_t dimension = 0;
    node_constant(site->items.at[0], &dimension);
    unsigned d = (unsigned)dimension;
    const Case *c = edit->c;
    bool has_offset = false, same_size = true;
    for (size_t i = 0; i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        has_offset |= launch->offset[d] != 0;
        same_size &= !launch->driver_picks_local && launch->local[d] == c->launches.at[0].local[d];
    }
    Node *size = same_size && rng_one_in(edit->rng, 4) ? node_int(arena, (int)c->launches.at[0].local[d])
                                                       : node_work_item(arena, BUILTIN_get_local_size, d);
    Node *start = node_binary(arena, OP_MUL, node_work_item(arena, BUILTIN_get_group_id, d), size);
    Node *local = node_work_item(arena, BUILTIN_get_local_id, d);
    Node *id =
        rng_one_in(edit->rng, 4) ? node_binary(arena, OP_ADD, local, start) : node_binary(arena, OP_ADD, start, local);
    if (has_offset || rng_one_in(edit->rng, 6))
        id = node_binary(arena, OP_ADD, id, node_work_item(arena, BUILTIN_get_global_offset, d));
    node_replace(site, id);
    return true;
}

const Mutation mutation_index_group_form = {
    .name = "index-group-form",
    .summary = "Spells a global id as group id * local size + local id",
    .weight = 9,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
