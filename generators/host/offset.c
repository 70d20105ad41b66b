/* get_global_id(0)  =>  offset 5, and perhaps get_global_id(0) - get_global_offset(0) */
#include "generators/host/geometry.h"

static bool apply(Edit *edit, Node *site) {
    static const size_t offsets[] = {1, 3, 16, 100, 255, 256, 65535, 65536, 0x7fffff00};
    Arena *arena = edit->arena;
    Launch shape = geometry_of(edit, site->function);
    unsigned d = (unsigned)rng_below(edit->rng, shape.dimensions);
    if (shape.offset[d]) {
        shape.offset[d] = 0;
    } else if (rng_one_in(edit->rng, 3)) {
        shape.offset[d] = 1 + rng_below(edit->rng, 5);
    } else {
        shape.offset[d] = RNG_PICK(edit->rng, offsets);
        NodeList queries = geometry_queries(arena, site->function, d);
        for (size_t i = 0; i < queries.count; i++) {
            Node *query = queries.at[i];
            if (query->builtin == BUILTIN_get_global_offset) node_replace(query, geometry_unused(arena, query));
            if (query->builtin != BUILTIN_get_global_id) continue;
            node_replace(query, node_binary(arena, OP_SUB, query, node_work_item(arena, BUILTIN_get_global_offset, d)));
        }
    }
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_offset = {
    .name = "host-offset",
    .summary = "Launches with a global offset, which the kernel may subtract again",
    .weight = 4,
    .applies = geometry_is_fixed,
    .apply = apply,
};
