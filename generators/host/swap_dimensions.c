/* global 16 local 8, get_global_id(0)  =>  global 1x16 local 1x8, get_global_id(1) */
#include "generators/host/geometry.h"

/* GPUs commonly allow no more in the third dimension. */
enum { MOST_GROUP_DEPTH = 64 };

static void swap(size_t *sizes, unsigned a, unsigned b) {
    size_t first = sizes[a];
    sizes[a] = sizes[b];
    sizes[b] = first;
}

static void redirect(Arena *arena, NodeList queries, unsigned dimension) {
    for (size_t i = 0; i < queries.count; i++)
        node_replace(queries.at[i], node_work_item(arena, queries.at[i]->builtin, dimension));
}

static bool apply(Edit *edit, Node *site) {
    Launch shape = geometry_of(edit, site->function);
    unsigned a = (unsigned)rng_below(edit->rng, shape.dimensions);
    unsigned b = (a + 1 + (unsigned)rng_below(edit->rng, 2)) % 3;
    swap(shape.global, a, b);
    swap(shape.local, a, b);
    swap(shape.offset, a, b);
    if (b >= shape.dimensions) shape.dimensions = b + 1;
    if (shape.local[2] > MOST_GROUP_DEPTH) return false;

    NodeList about_a = geometry_queries(edit->arena, site->function, a);
    NodeList about_b = geometry_queries(edit->arena, site->function, b);
    redirect(edit->arena, about_a, b);
    redirect(edit->arena, about_b, a);
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_swap_dimensions = {
    .name = "host-swap-dimensions",
    .summary = "Exchanges two dimensions of the launch, and of the ids with it",
    .weight = 4,
    .applies = geometry_is_fixed,
    .apply = apply,
};
