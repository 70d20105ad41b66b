/* What arith-math adds, on halves. */
#include "generators/kit/expression.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = type_vector(SCALAR_HALF, kit_lanes(kit.rng));
    kit_sweep_builtins(&kit, KIT_FLOATING_GROUPS, type, type->lanes <= 4 ? 4 : 2);
    return kit_close_beside(&kit);
}

const Mutation mutation_half_math = {
    .name = "half-math",
    .summary = "Adds calls of the floating-point built-ins on halves",
    .weight = 15,
    .optional = OPTIONAL_HALF,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
