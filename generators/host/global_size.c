/* global 16 local 8  =>  global 14 local 7, or global 24 local 8 */
#include "generators/host/geometry.h"

enum { MOST_WORK_ITEMS = 256 };

static bool apply(Edit *edit, Node *site) {
    /* Around the widths that drivers vectorise work-groups to. */
    static const size_t group_sizes[] = {1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 24, 31, 32, 33, 64};
    Launch shape = geometry_of(edit, site->function);
    size_t before = launch_work_items(&shape);
    size_t d = rng_below(edit->rng, shape.dimensions);
    size_t groups = shape.global[d] / shape.local[d];
    bool new_size = !rng_one_in(edit->rng, 3);
    if (new_size) shape.local[d] = RNG_PICK(edit->rng, group_sizes);
    if (!new_size || rng_one_in(edit->rng, 2)) groups = 1 + rng_below(edit->rng, 4);
    shape.global[d] = groups * shape.local[d];
    if (launch_work_items(&shape) > MOST_WORK_ITEMS && launch_work_items(&shape) > before) return false;
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_global_size = {
    .name = "host-global-size",
    .summary = "Changes how many groups there are, or how large they are",
    .weight = 7,
    .applies = geometry_is_fixed,
    .apply = apply,
};
