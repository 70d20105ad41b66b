/* global 24 local 8  =>  global 21 local 8, which leaves the last group with five work-items. */
#include "generators/host/geometry.h"

static bool apply(Edit *edit, Node *site) {
    Launch shape = geometry_of(edit, site->function);
    if (site->function->required_group[0]) return false;
    for (unsigned d = 0; d < shape.dimensions; d++) {
        if (shape.local[d] == 1 || (launch_is_non_uniform(&shape) && rng_one_in(edit->rng, 2))) continue;
        size_t whole = shape.global[d] / shape.local[d];
        shape.global[d] = (whole > 1 ? whole - 1 : 1) * shape.local[d] + 1 + rng_below(edit->rng, shape.local[d] - 1);
    }
    case_add_language(edit->arena, edit->c);
    return geometry_set(edit, site->function, &shape);
}

const Mutation mutation_nonuniform_launch = {
    .name = "nonuniform-launch",
    .summary = "Leaves the last groups of a launch short",
    .weight = 30,
    .optional = OPTIONAL_NON_UNIFORM,
    .applies = geometry_is_fixed,
    .apply = apply,
};
