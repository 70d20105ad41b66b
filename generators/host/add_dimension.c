/* global 16 local 8, get_global_id(0)
 *     =>  global 8x2 local 8x1, get_global_id(1) * get_global_size(0) + get_global_id(0)
 * Either the groups are laid out in rows, or each group is folded and they are stacked. In both, the one formula
 * gives the old global id, local id and group id. */
#include "generators/host/geometry.h"

static bool applies(const Edit *edit, const Node *site) {
    return geometry_is_fixed(edit, site) && geometry_of(edit, site->function).dimensions < 3;
}

static Node *joined(Arena *arena, Builtin query, unsigned minor, unsigned major) {
    Node *low = node_work_item(arena, query, minor), *high = node_work_item(arena, query, major);
    Builtin size;
    switch (query) {
    case BUILTIN_get_global_id: size = BUILTIN_get_global_size; break;
    case BUILTIN_get_local_id: size = BUILTIN_get_local_size; break;
    case BUILTIN_get_group_id: size = BUILTIN_get_num_groups; break;
    case BUILTIN_get_global_offset: return low;
    default: return node_binary(arena, OP_MUL, low, high);
    }
    return node_binary(arena, OP_ADD, node_binary(arena, OP_MUL, high, node_work_item(arena, size, minor)), low);
}

static bool apply(Edit *edit, Node *site) {
    Launch shape = geometry_of(edit, site->function);
    unsigned minor = (unsigned)rng_below(edit->rng, shape.dimensions), major = shape.dimensions++;
    size_t extent = shape.global[minor], group = shape.local[minor];
    if (rng_one_in(edit->rng, 3)) {
        shape.global[minor] = group * geometry_divisor(edit->rng, extent / group);
    } else {
        shape.global[minor] = shape.local[minor] = geometry_divisor(edit->rng, group);
        shape.local[major] = group / shape.local[minor];
    }
    shape.global[major] = extent / shape.global[minor];

    /* Code that asked about the unused dimension keeps its answers. */
    NodeList unused = geometry_queries(edit->arena, site->function, major);
    NodeList queries = geometry_queries(edit->arena, site->function, minor);
    for (size_t i = 0; i < unused.count; i++) node_replace(unused.at[i], geometry_unused(edit->arena, unused.at[i]));
    for (size_t i = 0; i < queries.count; i++)
        node_replace(queries.at[i], joined(edit->arena, queries.at[i]->builtin, minor, major));
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_add_dimension = {
    .name = "host-add-dimension",
    .summary = "Folds one dimension of the launch into two, and rewrites the ids to match",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
