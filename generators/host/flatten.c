/* global 6x6 local 3x3, get_local_id(1)  =>  global 36 local 9, get_local_id(0) / 3 */
#include "generators/host/geometry.h"

static bool applies(const Edit *edit, const Node *site) {
    return geometry_is_fixed(edit, site) && geometry_of(edit, site->function).dimensions > 1;
}

static Node *size_value(Arena *arena, size_t value) {
    return node_number(arena, type_size_t, (int64_t)value);
}

/* What a query about dimension `d`, one of the last two, returned in the `old` launch. */
static Node *recovered(Arena *arena, Builtin query, unsigned d, const Launch *old) {
    unsigned minor = old->dimensions - 2;
    Op part = d == minor ? OP_REM : OP_DIV;
    switch (query) {
    case BUILTIN_get_global_size: return size_value(arena, old->global[d]);
    case BUILTIN_get_local_size: return size_value(arena, old->local[d]);
    case BUILTIN_get_num_groups: return size_value(arena, old->global[d] / old->local[d]);
    case BUILTIN_get_global_offset: return size_value(arena, old->offset[d]);
    case BUILTIN_get_local_id:
        return node_binary(arena, part, node_work_item(arena, query, minor), node_int(arena, (int)old->local[minor]));
    case BUILTIN_get_group_id:
        return node_binary(arena, part, node_work_item(arena, query, minor),
                           node_int(arena, (int)(old->global[minor] / old->local[minor])));
    default: {
        Node *start = node_binary(arena, OP_MUL, recovered(arena, BUILTIN_get_group_id, d, old),
                                  node_int(arena, (int)old->local[d]));
        Node *id = node_binary(arena, OP_ADD, start, recovered(arena, BUILTIN_get_local_id, d, old));
        return site_plus(arena, id, (int64_t)old->offset[d]);
    }
    }
}

static bool apply(Edit *edit, Node *site) {
    const Launch old = geometry_of(edit, site->function);
    unsigned minor = old.dimensions - 2, major = minor + 1;
    for (unsigned d = minor; d <= major; d++) {
        NodeList queries = geometry_queries(edit->arena, site->function, d);
        for (size_t i = 0; i < queries.count; i++)
            node_replace(queries.at[i], recovered(edit->arena, queries.at[i]->builtin, d, &old));
    }
    Launch shape = old;
    shape.dimensions--;
    shape.global[minor] *= old.global[major];
    shape.local[minor] *= old.local[major];
    shape.global[major] = shape.local[major] = 1;
    shape.offset[minor] = shape.offset[major] = 0;
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_flatten = {
    .name = "host-flatten",
    .summary = "Joins the last two dimensions of the launch, and recovers the ids by division",
    .weight = 3,
    .applies = applies,
    .apply = apply,
};
