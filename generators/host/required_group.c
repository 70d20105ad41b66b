/* With the attribute, a compiler knows the local size and may fold it. */
#include "generators/host/geometry.h"

static bool apply(Edit *edit, Node *site) {
    Function *kernel = site->function;
    Launch shape = geometry_of(edit, kernel);
    bool required = kernel->required_group[0] != 0;
    for (size_t d = 0; d < 3; d++) kernel->required_group[d] = required ? 0 : shape.local[d];
    return true;
}

const Mutation mutation_host_required_group = {
    .name = "host-required-group",
    .summary = "Adds or removes reqd_work_group_size",
    .weight = 3,
    .keeps_result = true,
    .applies = geometry_is_fixed,
    .apply = apply,
};
