/* get_local_id(1)  =>  (get_local_id(1) * get_local_size(0) + get_local_id(0)) / get_local_size(0)
 * and likewise for group ids, and for global ids where no launch has an offset. */
#include "generators/site.h"

static bool any_offset(const Case *c) {
    for (size_t i = 0; i < c->launches.count; i++)
        if (c->launches.at[i].offset[0] || c->launches.at[i].offset[1] || c->launches.at[i].offset[2]) return true;
    return false;
}

static bool applies(const Edit *edit, const Node *site) {
    bool is_id = node_is_builtin(site, BUILTIN_get_local_id) || node_is_builtin(site, BUILTIN_get_group_id) ||
                 (node_is_builtin(site, BUILTIN_get_global_id) && !any_offset(edit->c));
    uint64_t dimension = 0;
    return is_id && node_constant(site->items.at[0], &dimension) && dimension < 3;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Builtin id = site->builtin;
    Builtin size = id == BUILTIN_get_global_id  ? BUILTIN_get_global_size
                   : id == BUILTIN_get_local_id ? BUILTIN_get_local_size
                                                : BUILTIN_get_num_groups;
    uint64_t wanted = 0;
    node_constant(site->items.at[0], &wanted);
    unsigned top = wanted == 2 || rng_one_in(edit->rng, 3) ? 2 : 1;
    Node *value = node_work_item(arena, id, top);
    for (unsigned d = top; d-- > 0;) {
        Node *rows = node_binary(arena, OP_MUL, value, node_work_item(arena, size, d));
        value = node_binary(arena, OP_ADD, rows, node_work_item(arena, id, d));
    }
    for (unsigned d = 0; d < wanted; d++) value = node_binary(arena, OP_DIV, value, node_work_item(arena, size, d));
    if (wanted < top) value = node_binary(arena, OP_REM, value, node_work_item(arena, size, (unsigned)wanted));
    node_replace(site, value);
    return true;
}

const Mutation mutation_index_flatten = {
    .name = "index-flatten",
    .summary = "Recovers an id from the work-item's linear number",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
