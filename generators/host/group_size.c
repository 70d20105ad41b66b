/* global 24 local 8  =>  global 24 local 3 */
#include "generators/host/geometry.h"

enum { MOST_GROUP = 256 };

static bool applies(const Edit *edit, const Node *site) {
    return site_is_kernel(edit, site) && kernel_launches(edit, site->function).count > 0;
}

static bool apply(Edit *edit, Node *site) {
    Launch shape = geometry_of(edit, site->function);
    shape.driver_picks_local = rng_one_in(edit->rng, 12);
    for (unsigned d = 0; d < shape.dimensions; d++)
        shape.local[d] = shape.driver_picks_local ? 1 : geometry_divisor(edit->rng, shape.global[d]);
    if (!shape.driver_picks_local && launch_group_size(&shape) > MOST_GROUP) return false;
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_group_size = {
    .name = "host-group-size",
    .summary = "Cuts the launch into other groups: one work-item, an odd number, all, or the driver's choice",
    .weight = 7,
    .applies = applies,
    .apply = apply,
};
