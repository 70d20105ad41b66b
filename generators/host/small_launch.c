/* global 64 local 32  =>  global 6 local 2.  A CPU compiler unrolls or vectorises the loop over a group, so small
 * groups compile faster; and it has paths of its own for them. */
#include "generators/host/geometry.h"

enum { SMALL_GROUP = 4, FEW_GROUPS = 4 };

static bool applies(const Edit *edit, const Node *site) {
    if (!geometry_is_fixed(edit, site)) return false;
    Launch shape = geometry_of(edit, site->function);
    return launch_group_size(&shape) >= SMALL_GROUP;
}

static size_t at_most(Rng *rng, size_t old, size_t most) {
    return 1 + rng_below(rng, old < most ? old : most);
}

static bool apply(Edit *edit, Node *site) {
    Launch shape = geometry_of(edit, site->function);
    size_t room = SMALL_GROUP;
    for (unsigned d = 0; d < shape.dimensions; d++) {
        shape.local[d] = at_most(edit->rng, shape.local[d], room);
        room /= shape.local[d];
        size_t groups = shape.global[d] / shape.local[d];
        if (groups > FEW_GROUPS) groups = 1 + at_most(edit->rng, groups, FEW_GROUPS - 1);
        shape.global[d] = groups * shape.local[d];
    }
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_host_small_launch = {
    .name = "host-small-launch",
    .summary = "Launches a few groups of one to four work-items",
    .weight = 2,
    .makes_cheaper = true,
    .applies = applies,
    .apply = apply,
};
